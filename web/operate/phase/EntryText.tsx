import type { ReactElement } from 'react';
import type { BatchEntry } from '../../../engine/batch/io.ts';
import { SignatureLine } from '../../ui/SignatureLine.tsx';
import { Time } from '../../ui/Time.tsx';
import { edgeOf, entryText } from './entry-text.ts';

/** What a journal entry says, and who signed it or did it without the server. */
export function EntryText({ entry }: { entry: BatchEntry }): ReactElement {
  const edge = edgeOf(entry);
  return (
    <>
      <p>{entryText(entry)}</p>
      {edge && (
        <p className="muted small">
          By the edge runtime {edge.name} on {edge.unit}, at <Time at={edge.at} />
        </p>
      )}
      {'signature' in entry && entry.signature && <SignatureLine signature={entry.signature} />}
    </>
  );
}
