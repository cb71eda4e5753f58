import type { ReactElement } from 'react';
import type { JournalItem } from '../../server/protocol/index.ts';
import { EntryText } from '../operate/phase/EntryText.tsx';
import { Time } from '../ui/Time.tsx';

/** The journal entries that came of one cause. Nothing where none did. */
export function Followed({ entries }: { entries: JournalItem[] }): ReactElement | null {
  if (entries.length === 0) return null;
  return (
    <div>
      <p className="review-label">What followed</p>
      <ol className="followed">
        {entries.map((entry) => (
          <li key={entry.seq}>
            <Time at={entry.at} />
            <div>
              {entry.type === 'step' ? (
                <>
                  Step <code>{entry.step}</code>
                </>
              ) : (
                <EntryText entry={entry} />
              )}
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}
