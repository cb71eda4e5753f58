/** Making and removing accounts and tokens. */
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import type { Role, SetupStatus } from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { AccountRow, Database } from '../store/schema.ts';
import type { Act } from '../store/site-writes.ts';
import type { Store } from '../store/store.ts';
import { hashPassword } from './passwords.ts';

const SHORTEST_PASSWORD = 8;

export const accountName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}._@-]{0,63}$/u, 'must be up to 64 letters, digits and . _ @ -');

export const newAccount = z.strictObject({
  user: accountName,
  fullName: z.string().trim().min(1, 'must not be empty').max(LIMITS.nameCharacters),
  password: z
    .string()
    .min(SHORTEST_PASSWORD, `must have at least ${SHORTEST_PASSWORD} characters`)
    .max(LIMITS.nameCharacters),
});
type NewAccount = z.infer<typeof newAccount>;

export const DEMO_PASSWORD = 'demo';
const DEMO_ACCOUNTS = [
  ['author', 'Demo Author'],
  ['operator', 'Demo Operator'],
  ['supervisor', 'Demo Supervisor'],
  ['admin', 'Demo Admin'],
] as const;

async function accountRow({ user, fullName, password }: NewAccount, role: Role): Promise<AccountRow> {
  return { name: user, fullName, role, passwordHash: await hashPassword(password), demo: 0 };
}

export async function addAccount(store: Store, account: NewAccount, role: Role, act: Act): Promise<void> {
  const added = await store.write('addAccounts', [await accountRow(account, role)], act);
  if (added === 0) throw new Failure('already-exists', `There is already a user named ${account.user}`);
}

export async function addFirstAdmin(store: Store, account: NewAccount, at: string): Promise<void> {
  const { needed } = await setupStatus(store.reads);
  const act = { at, actor: account.user };
  if (needed && (await store.write('addFirstAccount', await accountRow(account, 'admin'), act))) return;
  throw new Failure('already-exists', 'The first admin has been set up already. Sign in');
}

/** A real account that has one of these names is left alone. */
export async function addDemoAccounts(store: Store, act: Act): Promise<void> {
  const rows = DEMO_ACCOUNTS.map(async ([user, fullName]) => ({
    ...(await accountRow({ user, fullName, password: DEMO_PASSWORD }, user)),
    demo: 1,
  }));
  await store.write('addAccounts', await Promise.all(rows), act);
}

export async function demoAccounts(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('accounts').select('name').where('demo', '=', 1).execute();
  return DEMO_ACCOUNTS.map(([user]) => user).filter((user) => rows.some(({ name }) => name === user));
}

export async function setupStatus(db: Database): Promise<SetupStatus> {
  const first = await db.selectFrom('accounts').select('demo').orderBy('demo', 'desc').limit(1).executeTakeFirst();
  return { needed: !first, demo: first?.demo === 1 };
}

/** Secrets are random enough that a fast hash protects the stored ones. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** The token is returned once and never stored. */
export async function createToken(store: Store, name: string, role: Role, act: Act): Promise<string> {
  const token = `pl_${newSecret()}`;
  await store.write('addToken', { secretHash: sha256(token), name, role }, act);
  return token;
}
