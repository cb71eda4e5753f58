import type { Database } from './schema.ts';
import type { WriteArguments, WriteName, WriteResult } from './writes.ts';

/** The database could not do it: a full disk, say. */
export class StoreError extends Error {}

/** The `cause` of an error that a transaction's own code threw, and that trying again will not mend. */
export const BUG = 'bug';

export interface Store {
  /** For queries only. They see what has been committed, and never wait for a write. */
  readonly reads: Database;
  /** Resolves once the transaction is durable. Writes happen in the order of asking. */
  write<Name extends WriteName>(name: Name, ...args: WriteArguments<Name>): Promise<WriteResult<Name>>;
  close(): Promise<void>;
}
