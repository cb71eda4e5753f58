import type { ReactElement } from 'react';
import type { BatchEntry } from '../../../engine/batch/io.ts';
import { SignatureLine } from '../../ui/SignatureLine.tsx';
import { entryText } from './entry-text.ts';

/** What a journal entry says, and who signed it. */
export function EntryText({ entry }: { entry: BatchEntry }): ReactElement {
  return (
    <>
      <p>{entryText(entry)}</p>
      {'signature' in entry && entry.signature && <SignatureLine signature={entry.signature} />}
    </>
  );
}
