import { TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import type { JournalItem } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Input } from '../../ui/Field.tsx';
import { Entries, isAbnormal } from './Entries.tsx';
import { edgeOf, entryText } from './entry-text.ts';

function mentions(entry: JournalItem, words: string[]): boolean {
  return words.every((word) =>
    `${entry.type} ${entry.path ?? ''} ${edgeOf(entry) ? 'edge' : ''} ${entryText(entry)}`.toLowerCase().includes(word),
  );
}

/** Every entry, with ways to narrow them down. */
export function Journal({ entries }: { entries: readonly JournalItem[] }): ReactElement {
  const [search, setSearch] = useState('');
  const [abnormalOnly, setAbnormalOnly] = useState(false);
  const found = useMemo(() => {
    const words = search.toLowerCase().match(/\S+/g) ?? [];
    return entries.filter((entry) => (!abnormalOnly || isAbnormal(entry)) && mentions(entry, words));
  }, [entries, search, abnormalOnly]);
  return (
    <>
      <div className="journal-filter">
        <Input
          type="search"
          aria-label="Search the journal"
          placeholder={`Search ${entries.length} entries`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Button icon={TriangleAlert} aria-pressed={abnormalOnly} onClick={() => setAbnormalOnly(!abnormalOnly)}>
          Abnormal
        </Button>
      </div>
      {found.length === 0 && entries.length > 0 ? (
        <EmptyState title="No such entries">Try fewer words, or look beyond the abnormal ones.</EmptyState>
      ) : (
        <Entries key={`${abnormalOnly} ${search}`} entries={found} withType />
      )}
    </>
  );
}
