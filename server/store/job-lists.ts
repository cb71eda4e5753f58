import type { JobConfigurationKind } from '../../engine/jobs/index.ts';
import { inChunks } from './chunks.ts';
import { given } from './given.ts';
import { fromJson, type Database } from './schema.ts';

export type EntryKey = readonly [scope: string, kind: JobConfigurationKind, id: string];

/** What one transaction has looked up of the scopes' configuration. */
export class JobLists {
  readonly #db: Database;
  /** Undefined for what is not there. Only a `jobacceptance` has its value, since a Work Master's can be large. */
  readonly #entries = new Map<string, string | undefined>();

  constructor(db: Database) {
    this.#db = db;
  }

  async load(keys: readonly EntryKey[]): Promise<void> {
    const unknown: EntryKey[] = [];
    for (const key of keys) {
      if (this.#entries.has(key.join(' '))) continue;
      this.#entries.set(key.join(' '), undefined);
      unknown.push(key);
    }
    await inChunks(unknown, async (some) => {
      const rows = await this.#db
        .selectFrom(given(some))
        .innerJoin('jobConfiguration', (join) =>
          join.onRef('scope', '=', 'column1').onRef('kind', '=', 'column2').onRef('id', '=', 'column3'),
        )
        .select(['scope', 'kind', 'id'])
        .select((row) => row.case('kind').when('jobacceptance').then(row.ref('value')).else('').end().as('value'))
        .execute();
      for (const { scope, kind, id, value } of rows) this.#entries.set([scope, kind, id].join(' '), value);
    });
  }

  forget(key: EntryKey): void {
    this.#entries.delete(key.join(' '));
  }

  async has(key: EntryKey): Promise<boolean> {
    return (await this.#entry(key)) !== undefined;
  }

  async ownLimit(scope: string): Promise<number | undefined> {
    const value = await this.#entry([scope, 'jobacceptance', '']);
    return fromJson<{ maxDownloadableJobOrders?: number }>(value ?? '{}').maxDownloadableJobOrders;
  }

  async #entry(key: EntryKey): Promise<string | undefined> {
    const name = key.join(' ');
    if (!this.#entries.has(name)) await this.load([key]);
    return this.#entries.get(name);
  }
}
