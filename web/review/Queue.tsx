import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { useList } from '../api/use-list.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ShowOlder } from '../ui/ShowOlder.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import type { ListSearch } from '../ui/use-list-search.tsx';
import './review.css';

export interface QueueTab {
  id: string;
  label: string;
  /** The list that it shows. */
  path: string;
  empty: { title: string; advice: string };
}

interface QueueProps<Item> {
  label: string;
  icon: LucideIcon;
  tabs: readonly [QueueTab, ...QueueTab[]];
  columns: string[];
  cells: (item: Item) => ReactNode;
  revision: string;
  search?: ListSearch;
}

/** What waits for a supervisor and what has been decided, a tab each. The address keeps the tab. */
export function Queue<Item extends { id: string }>(props: QueueProps<Item>): ReactElement {
  const { label, icon, tabs, columns, cells, revision, search } = props;
  const [query, setQuery] = useSearchParams();
  const { id, path, empty } = tabs.find((tab) => tab.id === query.get('tab')) ?? tabs[0];
  const { items, error, more } = useList<Item>(`${path}${search?.parameter ?? ''}`, revision);
  return (
    <div className="panel queue">
      <Tabs
        label={label}
        tabs={tabs}
        value={id}
        onChange={(tab) => setQuery({ ...Object.fromEntries(query), tab }, { replace: true })}
      >
        {(!items || error) && <Awaiting error={error} />}
        {items?.length === 0 &&
          (search?.nothingFound ?? (
            <EmptyState icon={icon} title={empty.title}>
              {empty.advice}
            </EmptyState>
          ))}
        {items && items.length > 0 && (
          <table className="table runs">
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {items.map((item) => (
                <tr key={item.id}>{cells(item)}</tr>
              ))}
            </tbody>
          </table>
        )}
        <ShowOlder more={more} />
      </Tabs>
    </div>
  );
}
