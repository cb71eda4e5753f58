import { sql, type AliasedRawBuilder, type RawBuilder } from 'kysely';

/** What SQLite and PostgreSQL both call the columns of a `values` list. */
interface Columns<Row extends readonly unknown[]> {
  column1: Row[0];
  column2: Row[1];
  column3: Row[2];
  column4: Row[3];
}

/** PostgreSQL would take a parameter in a `values` list for text. */
function typed(value: string | number): RawBuilder<unknown> | string {
  return typeof value === 'number' ? sql`cast(${value} as bigint)` : value;
}

/** Rows of text and whole numbers as the table `given`, so that one statement does the work of one for each. */
export function given<Row extends readonly (string | number)[]>(
  rows: readonly Row[],
): AliasedRawBuilder<Columns<Row>, 'given'> {
  return sql<Columns<Row>>`(values ${sql.join(rows.map((row) => sql`(${sql.join(row.map(typed))})`))})`.as('given');
}
