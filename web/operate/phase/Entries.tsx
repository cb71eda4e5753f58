import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowUpToLine } from 'lucide-react';
import {
  useCallback,
  useRef,
  useState,
  type ComponentType,
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import type { BatchEntry } from '../../../engine/batch/io.ts';
import { Button } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { edgeOf } from './entry-text.ts';
import { EntryText } from './EntryText.tsx';
import './record.css';

const USUAL_ROW_PX = 56;
const ABNORMAL = new Set<BatchEntry['type']>([
  'alarm',
  'control-gap',
  'refusal',
  'unscanned',
  'dwell-reset',
  'force',
  'apart',
  'local-hold',
]);

export function isAbnormal(entry: BatchEntry): boolean {
  return ABNORMAL.has(entry.type) || 'damaged' in entry || edgeOf(entry) !== undefined;
}

interface EntriesProps {
  /** Oldest first. It may grow at its end. */
  entries: readonly BatchEntry[];
  withType?: boolean;
  /** Shows when an entry was made. */
  stamp?: ComponentType<{ at: string }>;
}

/** Newest first, so that what has just come needs no scrolling. It fills its parent, and draws only the rows in view. */
export function Entries({ entries, withType = false, stamp: Stamp = Time }: EntriesProps): ReactElement {
  const scroller = useRef<HTMLOListElement>(null);
  // While someone reads further down, new entries wait, or each would push the line that they are on.
  const [heldCount, setHeldCount] = useState<number | null>(null);
  const count = Math.min(heldCount ?? Infinity, entries.length);
  const waiting = entries.length - count;
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is handed to memoized code
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_ROW_PX,
    getItemKey: useCallback((index: number) => count - index, [count]),
    overscan: 10,
  });
  // The browser's own glide to either end would be cut short, as rows on the way are measured.
  const jump = (event: KeyboardEvent): void => {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    rows.scrollToIndex(event.key === 'Home' ? 0 : count - 1);
  };
  return (
    <div className="entries">
      {heldCount !== null && (
        <Button size="small" icon={ArrowUpToLine} onClick={() => scroller.current?.scrollTo({ top: 0 })}>
          {waiting > 0 ? `${waiting} newer` : 'Newest'}
        </Button>
      )}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys only scroll it */}
      <ol
        ref={scroller}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
        tabIndex={0}
        aria-label="Entries, newest first"
        aria-live={withType || heldCount !== null ? 'off' : 'polite'}
        style={{ '--rows-height': `${rows.getTotalSize()}px` } as CSSProperties}
        onKeyDown={jump}
        onScroll={({ currentTarget }) => setHeldCount(currentTarget.scrollTop > 0 ? count : null)}
      >
        {rows.getVirtualItems().map(({ index, key, start }) => {
          const entry = entries[count - 1 - index];
          return (
            entry && (
              <li
                key={key}
                ref={rows.measureElement}
                data-index={index}
                data-abnormal={isAbnormal(entry)}
                aria-posinset={index + 1}
                aria-setsize={count}
                style={{ top: start }}
              >
                <p className="entry-stamp">
                  <Stamp at={entry.at} />
                  {withType ? <span>{entry.type}</span> : 'step' in entry && <code>{entry.step}</code>}
                </p>
                <EntryText entry={entry} />
                {entry.path && <p className="entry-path">{entry.path}</p>}
              </li>
            )
          );
        })}
      </ol>
    </div>
  );
}
