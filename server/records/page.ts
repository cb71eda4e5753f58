import type { Page } from '../protocol/index.ts';

export interface Paging<Cursor> {
  after?: Cursor;
  limit: number;
}

/** `rows` were fetched with one more than the limit, which tells whether there is another page. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursor: (row: Row) => string | number,
  item: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(item), next: last === undefined ? null : String(cursor(last)) };
}

export function wholeList<Item>(items: Item[]): Page<Item> {
  return { items, next: null };
}
