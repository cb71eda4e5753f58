/** The statements of a commit. Each takes the rows of all its runs at once. */
import { sql, type RawBuilder } from 'kysely';
import { bulk } from './bulk.ts';
import type { AlarmRow, RunProgress, RunRow, Schema, StampRow, UnitStateRow } from './schema.ts';

/** SQLite and PostgreSQL both name its columns `column1` and so on, and PostgreSQL takes them all for text. */
function table<Row>(rows: Row[], columns: (keyof Row)[]): RawBuilder<unknown> {
  const tuples = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column]))})`);
  return sql`(values ${sql.join(tuples)}) as given`;
}

export const addPlans = bulk<Schema['plans']>((db, rows) =>
  db
    .insertInto('plans')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing()),
);

export const addRuns = bulk<RunRow>((db, rows) => db.insertInto('runs').values(rows));

/** Changes only the runs that are still at their epoch. */
export const updateRuns = bulk<RunProgress & Pick<RunRow, 'id' | 'epoch' | 'stamp'>>((db, rows) => {
  const given = table(rows, ['id', 'epoch', 'stamp', 'state', 'message', 'run', 'journalSeq', 'journalHead']);
  return {
    compile: () =>
      sql`update runs
      set stamp = column3, state = column4, message = column5, run = column6,
        "journalSeq" = cast(column7 as bigint), "journalHead" = column8
      from ${given} where id = column1 and epoch = cast(column2 as integer)`.compile(db),
  };
});

export const addJournal = bulk<Schema['journal']>((db, rows) => db.insertInto('journal').values(rows));

export const putPages = bulk<Schema['runPages']>((db, rows) =>
  db
    .insertInto('runPages')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['runId', 'page']).doUpdateSet((row) => ({ json: row.ref('excluded.json') })),
    ),
);

export const addAlarms = bulk<AlarmRow>((db, rows) => db.insertInto('alarms').values(rows));

/** The engine counts from 1, so 0 can stand for the host's own alarm, which has no number. */
export const clearAlarms = bulk<{ runId: string; number: number | null; at: string }>((db, rows) => ({
  compile: () =>
    sql`update alarms set "clearedAt" = column3 from ${table(rows, ['runId', 'number', 'at'])}
    where "runId" = column1 and coalesce(number, 0) = coalesce(cast(column2 as integer), 0) and "clearedAt" is null`.compile(
      db,
    ),
}));

export const addGaps = bulk<Schema['controlGaps']>((db, rows) => db.insertInto('controlGaps').values(rows));

export const freeUnits = bulk<{ runId: string }>((db, rows) =>
  db.deleteFrom('unitOwners').where(
    'runId',
    'in',
    rows.map(({ runId }) => runId),
  ),
);

export const takeUnits = bulk<Schema['unitOwners']>((db, rows) => db.insertInto('unitOwners').values(rows));

export const putUnitStates = bulk<UnitStateRow>((db, rows) =>
  db
    .insertInto('unitStates')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column('unit')
        .doUpdateSet((row) => ({ version: row.ref('excluded.version'), saved: row.ref('excluded.saved') })),
    ),
);

/** Leaves out those that another node has taken. */
export const putKeptUnitStates = bulk<UnitStateRow>((db, rows) =>
  db
    .insertInto('unitStates')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column('unit')
        .doUpdateSet((row) => ({
          version: row.ref('excluded.version'),
          saved: row.ref('excluded.saved'),
          revision: row.ref('excluded.revision'),
        }))
        .whereRef('unitStates.keeper', '=', 'excluded.keeper'),
    ),
);

export const putShown = bulk<Schema['shownRuns']>((db, rows) =>
  db
    .insertInto('shownRuns')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column('runId')
        .doUpdateSet((row) => ({ revision: row.ref('excluded.revision'), json: row.ref('excluded.json') })),
    ),
);

export const dropShown = bulk<{ runId: string }>((db, rows) =>
  db.deleteFrom('shownRuns').where(
    'runId',
    'in',
    rows.map(({ runId }) => runId),
  ),
);

export const putStamps = bulk<Omit<StampRow, 'restored'>>((db, rows) =>
  db
    .insertInto('stamps')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet((row) => ({
        wallMs: row.ref('excluded.wallMs'),
        monotonicMs: row.ref('excluded.monotonicMs'),
        commits: row.ref('excluded.commits'),
      })),
    ),
);
