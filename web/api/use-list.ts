import { useCallback, useState } from 'react';
import { getPages } from './client.ts';
import { useResource } from './use-resource.ts';

export interface List<Item> {
  items: Item[] | undefined;
  error: Error | null;
  /** Null at the end of the list. */
  more: (() => void) | null;
}

/** The first page of a list, and further ones on request. All are fetched again when `revision` changes. */
export function useList<Item>(path: string, revision: string): List<Item> {
  const [pages, setPages] = useState(1);
  const load = useCallback((from: string) => getPages<Item>(from, pages), [pages]);
  const { value, error } = useResource(path, revision, load);
  return { items: value?.items, error, more: value?.next ? () => setPages(pages + 1) : null };
}
