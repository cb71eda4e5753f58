import { randomBytes } from 'node:crypto';
import { Failure } from '../failure.ts';
import type { Role, TokenItem } from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { Database, ReceiptRow } from '../store/schema.ts';
import type { Act } from '../store/site-writes.ts';
import type { Store } from '../store/store.ts';

/** Secrets are random enough that a fast hash protects the stored ones. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** The token is returned once and never stored. */
export async function createToken(
  store: Store,
  name: string,
  role: Role,
  act: Act,
  receipt?: ReceiptRow,
): Promise<string> {
  const token = `pl_${newSecret()}`;
  await store.write('addToken', { secretHash: sha256(token), name, role }, act, receipt);
  return token;
}

export async function revokeTokens(store: Store, name: string, act: Act): Promise<void> {
  if (!(await store.write('revokeTokens', name, act)))
    throw new Failure('not-found', `There is no token named ${name}`);
}

export function listTokens(db: Database): Promise<TokenItem[]> {
  return db
    .selectFrom('tokens')
    .select(['name', 'role', 'createdAt', 'createdBy'])
    .orderBy('name')
    .orderBy('createdAt', (order) => order.asc().nullsFirst())
    .execute();
}
