import { useState, type ComponentType, type ReactElement } from 'react';
import type { JournalEntry } from '../../../engine/phase/io.ts';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { Time } from '../../ui/Time.tsx';

const ENTRIES_AT_A_TIME = 200;
const ABNORMAL = new Set<JournalEntry['type']>([
  'alarm',
  'control-gap',
  'refusal',
  'unscanned',
  'dwell-reset',
  'force',
]);

interface EntriesProps {
  entries: readonly JournalEntry[];
  withType?: boolean;
  /** Shows when an entry was made. */
  stamp?: ComponentType<{ at: string }>;
}

/** Newest first, so that what has just come needs no scrolling. */
export function Entries({ entries, withType = false, stamp: Stamp = Time }: EntriesProps): ReactElement {
  const [count, setCount] = useState(ENTRIES_AT_A_TIME);
  return (
    <>
      <ol className="entries" aria-live={withType ? 'off' : 'polite'}>
        {entries
          .slice(-count)
          .reverse()
          .map((entry) => (
            <li key={entry.seq} data-abnormal={ABNORMAL.has(entry.type)}>
              <p className="entry-stamp">
                <Stamp at={entry.at} />
                {withType ? <span>{entry.type}</span> : 'step' in entry && <code>{entry.step}</code>}
              </p>
              <p>{entry.text}</p>
            </li>
          ))}
      </ol>
      <ShowOlder more={entries.length > count ? () => setCount(count + ENTRIES_AT_A_TIME) : null} />
    </>
  );
}
