/** The runtime's own SQLite file. Commits are synchronous, so that nothing can come between a commit and its act. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Logger } from 'pino';
import { messageOf } from '../failure.ts';
import { lockDataFolder } from '../store/sqlite.ts';
import type { Stored, StoredHold } from './stored.ts';

type Kind = keyof Stored;

/** A null value removes the row. */
export type Change = { [K in Kind]: { kind: K; key: string; value: Stored[K] | null } }[Kind];

const FORMAT = 1;

function fileIn(dataFolder: string): string {
  return join(dataFolder, 'edge.db');
}

function rowsOf<K extends Kind>(db: Sqlite.Database, kind: K): Map<string, Stored[K]> {
  const query = db.prepare<[string], { key: string; value: string }>('select key, value from rows where kind = ?');
  return new Map(query.all(kind).map(({ key, value }) => [key, JSON.parse(value) as Stored[K]]));
}

/** Every local hold so far, the oldest first. The runtime may be running. */
export function readLog(dataFolder: string): { hold: StoredHold; joined: boolean }[] {
  if (!existsSync(fileIn(dataFolder))) throw new Error(`No edge runtime has used the data folder ${dataFolder}`);
  const db = new Sqlite(fileIn(dataFolder), { readonly: true });
  try {
    const entries = (kind: 'hold' | 'joined') =>
      [...rowsOf(db, kind).values()].map((hold) => ({ hold, joined: kind === 'joined' }));
    const log = db.transaction(() => [...entries('joined'), ...entries('hold')])();
    return log.sort((a, b) => a.hold.startedAt.localeCompare(b.hold.startedAt));
  } finally {
    db.close();
  }
}

function open(dataFolder: string): Sqlite.Database {
  const db = new Sqlite(fileIn(dataFolder));
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  const format = Number(db.pragma('user_version', { simple: true }));
  if (format > FORMAT) throw new Error('a newer release has written it');
  if (format === 0) {
    db.exec(`begin;
      create table rows (kind text not null, key text not null, value text not null, primary key (kind, key));
      pragma user_version = ${FORMAT};
      commit`);
  }
  return db;
}

export class EdgeStore {
  readonly #db: Sqlite.Database;
  readonly #unlock: () => void;
  readonly #log: Logger;
  /** What has happened though it could not be stored. It goes with every commit until one succeeds. */
  readonly #owed = new Map<string, Change>();
  #failure: string | undefined;

  constructor(dataFolder: string, log: Logger) {
    this.#log = log;
    this.#unlock = lockDataFolder(dataFolder);
    try {
      this.#db = open(dataFolder);
    } catch (error) {
      this.#unlock();
      throw new Error(`Cannot use ${fileIn(dataFolder)}: ${messageOf(error)}`, { cause: error });
    }
  }

  load<K extends Kind>(kind: K): Map<string, Stored[K]> {
    return rowsOf(this.#db, kind);
  }

  /** For what may only happen once it is durable. Stores all or nothing, and gives the reason for nothing. */
  attempt(changes: Change[]): string | undefined {
    const failedBefore = this.#failure;
    try {
      this.#db.transaction(() => [...this.#owed.values(), ...changes].forEach((change) => this.#apply(change)))();
      this.#owed.clear();
      this.#failure = undefined;
      if (failedBefore) this.#log.info('The data folder can be written again');
    } catch (error) {
      this.#failure = messageOf(error);
      if (!failedBefore) this.#log.error(`Cannot write to the data folder: ${this.#failure}`);
    }
    return this.#failure;
  }

  /** For what happens whatever the disk says, such as making the plant safe. */
  record(changes: Change[]): void {
    for (const change of changes) this.#owed.set(`${change.kind}:${change.key}`, change);
    this.catchUp();
  }

  catchUp(): void {
    if (this.#owed.size > 0) this.attempt([]);
  }

  close(): void {
    this.catchUp();
    this.#db.close();
    this.#unlock();
  }

  #apply({ kind, key, value }: Change): void {
    if (value === null) this.#db.prepare('delete from rows where kind = ? and key = ?').run(kind, key);
    else this.#db.prepare('replace into rows values (?, ?, ?)').run(kind, key, JSON.stringify(value));
  }
}
