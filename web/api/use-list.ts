import { useCallback, useState } from 'react';
import type { Page } from '../../server/protocol/index.ts';
import { get } from './client.ts';
import { useResource } from './use-resource.ts';

/** Follows `next` through a list, to its end or for as many pages as are asked for. */
export async function getPages<Item>(path: string, pages = Infinity): Promise<Page<Item>> {
  const list = await get<Page<Item>>(path);
  for (let fetched = 1; fetched < pages && list.next !== null; fetched++) {
    const page = await get<Page<Item>>(
      `${path}${path.includes('?') ? '&' : '?'}after=${encodeURIComponent(list.next)}`,
    );
    list.items.push(...page.items);
    list.next = page.next;
  }
  return list;
}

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
