import type { Compilable, CompiledQuery } from 'kysely';
import { inChunks } from './chunks.ts';
import type { Database } from './schema.ts';

/** Stands for one value while a statement is built. */
class Slot<Row> {
  readonly index: number;
  readonly column: keyof Row;

  constructor(index: number, column: keyof Row) {
    this.index = index;
    this.column = column;
  }
}

type Build<Row> = (db: Database, rows: Row[]) => Compilable;

/**
 * A statement over many rows. Building one costs several times as much as running it, so it is built once for each
 * number of rows, from stand-ins: `build` may pass their values on, but not look at them. All rows have the same keys.
 * The result runs it, and gives the number of rows that it changed.
 */
export function bulk<Row extends object>(build: Build<Row>): (db: Database, rows: Row[]) => Promise<number> {
  const byDialect = new WeakMap<object, CompiledQuery[]>();

  function compiled(db: Database, rows: Row[]): CompiledQuery {
    const { adapter } = db.getExecutor();
    const byLength = byDialect.get(adapter) ?? [];
    byDialect.set(adapter, byLength);
    const standIn = (row: Row, index: number): Row =>
      Object.fromEntries(Object.keys(row).map((column) => [column, new Slot(index, column)])) as Row;
    return (byLength[rows.length] ??= build(db, rows.map(standIn)).compile());
  }

  return async (db, all) => {
    let changed = 0;
    await inChunks(all, async (rows) => {
      const { sql, query, queryId, parameters: slots } = compiled(db, rows);
      const parameters = slots.map((slot) =>
        slot instanceof Slot ? rows[slot.index]?.[slot.column as keyof Row] : slot,
      );
      const { numAffectedRows } = await db.executeQuery({ sql, query, queryId, parameters });
      changed += Number(numAffectedRows);
    });
    return changed;
  };
}
