import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import type { Database } from '../store/schema.ts';
import { transact, type WriteName } from '../store/writes.ts';

/** A transaction ends at the statement with this number, or at its `commit` if it has fewer. */
export interface Interruption {
  statement: number;
  /** No later statement runs either, so the store's own code cannot tidy up. */
  powerCut: boolean;
}

export class Interrupted extends Error {}

/** The store's own migrations and transactions on SQLite in memory. It outlives every process. */
export class Disk {
  readonly db: Database;
  readonly #sqlite = new Sqlite(':memory:');
  readonly #statements = new Map<string, Sqlite.Statement>();
  #interruption: Interruption | undefined;

  constructor() {
    const database = { prepare: (sql: string) => this.#interruptible(sql), close: () => this.#sqlite.close() };
    this.db = new Kysely({ dialect: new SqliteDialect({ database }) });
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #interruptible(sql: string): SqliteStatement {
    const interruption = this.#interruption;
    if (sql === 'rollback' && !interruption?.powerCut) return this.#prepare(sql);
    if (interruption && (interruption.statement-- <= 0 || sql === 'commit')) {
      if (interruption.powerCut) interruption.statement = 0;
      else this.#interruption = undefined;
      throw new Interrupted('the disk is full');
    }
    return this.#prepare(sql);
  }

  async write(name: WriteName, args: unknown[], interruption?: Interruption): Promise<unknown> {
    this.#interruption = interruption && { ...interruption };
    try {
      return await transact(this.db, name, args);
    } finally {
      this.#interruption = undefined;
      // As SQLite does when the file is next opened.
      if (interruption?.powerCut && this.#sqlite.inTransaction) this.#sqlite.exec('rollback');
    }
  }

  /** What is durable, read past all of the product's code. */
  rows<Row>(sql: string, ...parameters: unknown[]): Row[] {
    if (this.#sqlite.inTransaction) throw new Error('The store has left a transaction open');
    return this.#prepare(sql).all(parameters) as Row[];
  }

  close(): void {
    this.#sqlite.close();
  }
}
