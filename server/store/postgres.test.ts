import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createDatabase, query, throughPort } from '../../e2e/support/postgres.ts';
import { startProxy } from '../../e2e/support/proxy.ts';
import { freePort } from '../../e2e/support/scratch.ts';
import { openPostgresStore, WRITE_LOCK, writePostgresAlone } from './postgres.ts';
import { StoreError, type Store } from './store.ts';

const LOGOUT = { at: '', actor: 'operator', type: 'logout' } as const;

async function open(url: string): Promise<Store> {
  const store = await openPostgresStore(url);
  onTestFinished(() => store.close());
  return store;
}

async function behindProxy(url: string) {
  const proxy = await startProxy(Number(new URL(url).port));
  onTestFinished(() => proxy.close());
  return { proxy, store: await open(throughPort(url, proxy.port)) };
}

test('three nodes migrate an empty database at once, and no column is narrower than on SQLite or sorts otherwise', async () => {
  const url = await createDatabase();
  await Promise.all([open(url), open(url), open(url)]);
  const types = `select distinct data_type || coalesce(' ' || collation_name, '') as type from information_schema.columns
    where table_schema = 'public' and table_name <> 'schemaVersions' order by 1`;
  expect(await query(url, types)).toEqual([{ type: 'bigint' }, { type: 'double precision' }, { type: 'text C' }]);
});

test('a wrong address, user or encoding is refused in one line without the password', async () => {
  const url = Object.assign(new URL(await createDatabase()), { password: 'sesame' }).href;
  const refusals: [string, RegExp][] = [
    [throughPort(url, await freePort()), /^Cannot use the database 127.0.0.1:\d+\/test_\w+: .*ECONNREFUSED[^\n]*$/],
    [`${url}x`, /database "test_\w+" does not exist$/],
    [url.replace('postgres:sesame', 'nobody:sesame'), /role "nobody" does not exist$/],
    [url.replace(':sesame', ':12/sesame'), /write \/ as %2F/],
    [await createDatabase(undefined, `template template0 encoding 'LATIN1'`), /encoding is LATIN1, and must be UTF8$/],
  ];
  for (const [wrong, cause] of refusals) {
    const message = await openPostgresStore(wrong).catch((error: Error) => error.message);
    expect(message).toMatch(cause);
    expect(message).not.toContain('sesame');
  }
});

test('commits wait for the disk where the default is not to', async () => {
  const url = await createDatabase();
  await query(url, `alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const store = await open(url);
  await query(url, `alter table "siteChain" add synchronous text default current_setting('synchronous_commit')`);
  await store.write('audit', LOGOUT);
  expect(await query(url, 'select synchronous from "siteChain"')).toEqual([{ synchronous: 'on' }]);
});

test('a shared write passes another, and any other write waits until the silent holder is put out', async () => {
  const url = await createDatabase();
  const store = await open(url);
  const holder = new pg.Client(url).on('error', () => {});
  await holder.connect();
  await holder.query(`begin; select pg_advisory_xact_lock_shared(${WRITE_LOCK})`);
  await store.write('addTagPoints', [], { fromMs: 0, toMs: 1 });
  await holder.query('select 1');
  expect(await store.write('audit', LOGOUT)).toBe(1);
  await expect(holder.query('select 1')).rejects.toThrow(/connection/i);
});

test('a silent server fails a write, all behind it and the reads at one time-out, and the store then goes on', async () => {
  const { proxy, store } = await behindProxy(await createDatabase());
  const length = () => store.reads.selectFrom('siteLength').selectAll().execute();
  await Promise.all([store.write('audit', LOGOUT), length()]);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const cut = proxy.cutAt('UPDATE 1');
  const writes = Promise.allSettled([1, 2, 3].map(() => store.write('audit', LOGOUT)));
  await cut;
  const read = Promise.allSettled([length()]);
  await vi.advanceTimersByTimeAsync(10_000);
  for (const outcome of [...(await writes), ...(await read)])
    expect(outcome).toEqual({ status: 'rejected', reason: expect.any(StoreError) });
  vi.useRealTimers();
  proxy.release();
  expect([await store.write('audit', LOGOUT), await length()]).toEqual([2, [{ entries: 2 }]]);
});

test('connections that the server ends are made again', async () => {
  const url = await createDatabase();
  const store = await open(url);
  await Promise.all([store.write('audit', LOGOUT), sql`select 1`.execute(store.reads)]);
  await writePostgresAlone(url, (db) =>
    sql`select pg_terminate_backend(pid, 5000) from pg_stat_activity
      where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`.execute(db),
  );
  expect(await store.write('audit', LOGOUT)).toBe(2);
  expect(await store.reads.selectFrom('siteChain').select('seq').execute()).toHaveLength(2);
});
