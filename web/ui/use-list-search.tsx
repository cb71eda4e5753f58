import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import { LIMITS } from '../../engine/limits.ts';
import { EmptyState } from './EmptyState.tsx';
import { Input } from './Field.tsx';

export interface ListSearch {
  box: ReactElement;
  /** To end the list's query with. */
  parameter: string;
  /** The list's empty state, while there is a search. */
  nothingFound: ReactElement | null;
}

/** The search of a list of batches or lots. The address keeps its words. */
export function useListSearch(label: string): ListSearch {
  const [query, setQuery] = useSearchParams();
  const search = query.get('search') ?? '';
  const words = search.trim();
  const box = (
    <Input
      type="search"
      className="list-search"
      aria-label={label}
      placeholder="Lot, recipe, unit or job order"
      maxLength={LIMITS.nameCharacters}
      value={search}
      onChange={({ target }) => setQuery({ ...Object.fromEntries(query), search: target.value }, { replace: true })}
    />
  );
  const nothingFound = (
    <EmptyState icon={SearchX} title={`Nothing here matches “${words}”`}>
      Try fewer words, or a part of the lot number.
    </EmptyState>
  );
  if (words === '') return { box, parameter: '', nothingFound: null };
  return { box, parameter: `&${new URLSearchParams({ search: words })}`, nothingFound };
}
