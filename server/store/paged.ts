export const PAGE_ROWS = 1_000;

/** Every row of a query that is too long to hold. `fetch` gives the page that follows a row. */
export async function* paged<Row>(fetch: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row> {
  for (let rows = await fetch(undefined); rows.length > 0; rows = await fetch(rows.at(-1))) yield* rows;
}
