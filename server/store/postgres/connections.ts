/** Connections to PostgreSQL that are made when they are needed, and given up at their first error. */
import { Socket } from 'node:net';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import pg from 'pg';
import { messageOf } from '../../failure.ts';
import { StoreError } from '../store.ts';
import { toParameter, TYPES } from './dialect.ts';

const CONNECT_MS = 5_000;
/** Of the statements that one connection has prepared. The server keeps a plan for each, at some 100 bytes a character. */
const PREPARED_CHARACTERS = 500_000;

/** These hold whatever the server's defaults are. The probes end the sessions of a machine that has lost its power. */
const SESSION = {
  extra_float_digits: 1,
  jit: 'off',
  lock_timeout: 0,
  tcp_keepalives_idle: 5,
  tcp_keepalives_interval: 1,
  tcp_keepalives_count: 5,
};
/** Only `remote_apply` promises more than `on`. */
const SYNCHRONOUS = `select set_config('synchronous_commit',
  case current_setting('synchronous_commit') when 'remote_apply' then 'remote_apply' else 'on' end, false)`;

export interface Purpose {
  connections: number;
  /** How long a statement may take, or 0 for any time. */
  statementMs: number;
  /** How long a transaction may wait for its next statement, or 0 for any time. */
  idleMs: number;
  prepares?: boolean;
  settings?: Record<string, string>;
}

/** The server cannot be reached or does not answer, so whatever is asked next would fare no better. */
export class Unreachable extends StoreError {}

/** A host with several addresses fails with one error for each, and no message of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}

class Connection implements DatabaseConnection {
  /** The first thing that went wrong. What follows from it would hide the cause. */
  failure: StoreError | undefined;
  preparedCharacters = 0;
  readonly client: pg.PoolClient;
  readonly #names: Map<string, string> | undefined;

  constructor(client: pg.PoolClient, prepares: boolean) {
    this.client = client;
    this.#names = prepares ? new Map() : undefined;
    client.on('error', (error) => this.#fail(error));
  }

  #fail(error: unknown): StoreError {
    const answered = error instanceof pg.DatabaseError;
    return (this.failure ??= answered
      ? new StoreError(error.message)
      : new Unreachable(`PostgreSQL: ${causeOf(error)}`));
  }

  #nameOf(sql: string): string | undefined {
    if (this.#names?.has(sql) === false) {
      this.#names.set(sql, `s${this.#names.size}`);
      this.preparedCharacters += sql.length;
    }
    return this.#names?.get(sql);
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.failure) throw this.failure;
    const name = parameters.length > 0 ? this.#nameOf(sql) : undefined;
    try {
      const { rows, rowCount } = await this.client.query({ name, text: sql, values: parameters.map(toParameter) });
      return { rows: rows as Row[], numAffectedRows: BigInt(rowCount ?? 0) };
    } catch (error) {
      throw this.#fail(error);
    }
  }

  streamQuery(): never {
    throw new Error('Read long results a page at a time');
  }
}

export class Connections implements Driver {
  /** What the next transaction begins with. */
  opening = 'begin';
  readonly #purpose: Purpose;
  readonly #pool: pg.Pool;
  readonly #known = new WeakMap<pg.PoolClient, Connection>();
  readonly #sockets = new Set<Socket>();

  constructor(url: string, purpose: Purpose) {
    this.#purpose = purpose;
    this.#pool = new pg.Pool({
      connectionString: url,
      fallback_application_name: 'phaseline',
      max: purpose.connections,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: CONNECT_MS,
      // A second later than the server's own limit, whose error says more.
      query_timeout: purpose.statementMs && purpose.statementMs + 1_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_MS,
      types: TYPES,
      stream: () => this.#newSocket(),
    });
    // The pool drops an idle connection that fails, and the next use makes another.
    this.#pool.on('error', () => {});
  }

  #newSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.once('close', () => this.#sockets.delete(socket));
  }

  async #setUp(client: pg.PoolClient): Promise<Connection> {
    const { statementMs, idleMs, prepares = false, settings } = this.#purpose;
    const connection = new Connection(client, prepares);
    const all = {
      ...SESSION,
      statement_timeout: statementMs,
      idle_in_transaction_session_timeout: idleMs,
      ...settings,
    };
    const statements = Object.entries(all).map(([name, value]) => `set ${name} = ${value}`);
    try {
      await connection.executeQuery(CompiledQuery.raw([...statements, SYNCHRONOUS].join(';')));
    } catch (error) {
      client.release(true);
      throw error;
    }
    this.#known.set(client, connection);
    return connection;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<Connection> {
    const client = await this.#pool.connect().catch((error: unknown) => {
      throw new Unreachable(`no connection to PostgreSQL: ${causeOf(error)}`);
    });
    return this.#known.get(client) ?? this.#setUp(client);
  }

  async beginTransaction(connection: Connection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(this.opening));
  }

  async commitTransaction(connection: Connection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('commit'));
  }

  /** A connection that has failed is closed, which rolls back. */
  async rollbackTransaction(connection: Connection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('rollback')).catch(() => {});
  }

  releaseConnection({ client, failure, preparedCharacters }: Connection): Promise<void> {
    client.release(failure !== undefined || preparedCharacters > PREPARED_CHARACTERS);
    return Promise.resolve();
  }

  /** What is under way fails at once. */
  hangUp(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** A server that is silent, or waits for a password, would leave a socket open and the process alive. */
  async destroy(): Promise<void> {
    await this.#pool.end();
    this.hangUp();
  }
}
