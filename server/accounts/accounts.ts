/** Making, changing and removing accounts. The pages and the command line both come here. */
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { anyCase } from '../api/fields.ts';
import { Failure } from '../failure.ts';
import {
  DISPLAY_ROLES,
  PERSON_ROLES,
  SHORTEST_PASSWORD,
  type AccountTraits,
  type Role,
  type SetupStatus,
  type UserItem,
} from '../protocol/index.ts';
import type { AccountOutcome } from '../store/admin-writes.ts';
import type { AccountRow, Database } from '../store/schema.ts';
import type { Act } from '../store/site-writes.ts';
import type { Store } from '../store/store.ts';
import { hashPassword, PUBLIC_COST } from './passwords.ts';
import { isFormerSigner } from './signers.ts';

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

export const accountChange = z
  .strictObject({
    fullName: newAccount.shape.fullName,
    role: anyCase(PERSON_ROLES),
    disabled: z.boolean(),
    display: z.boolean(),
  })
  .partial()
  .refine((change) => Object.values(change).some((value) => value !== undefined), 'Say what is to change');

export const DEMO_PASSWORD = 'demo';
const DEMO_ACCOUNTS = [
  ['author', 'Demo Author'],
  ['operator', 'Demo Operator'],
  ['supervisor', 'Demo Supervisor'],
  ['admin', 'Demo Admin'],
] as const;

async function accountRow({ user, fullName, password }: NewAccount, role: Role, cost?: number): Promise<AccountRow> {
  return { name: user, fullName, role, passwordHash: await hashPassword(password, cost), demo: 0 };
}

async function checkNameIsFree(db: Database, user: string): Promise<void> {
  if (!(await isFormerSigner(db, user))) return;
  throw new Failure('account-refuses', `Records are signed with the name ${user}, so it is never given out again`);
}

export async function addAccount(store: Store, account: NewAccount, role: Role, act: Act): Promise<void> {
  await checkNameIsFree(store.reads, account.user);
  const added = await store.write('addAccounts', [await accountRow(account, role)], act);
  if (added === 0) throw new Failure('already-exists', `There is already a user named ${account.user}`);
}

export async function addFirstAdmin(store: Store, account: NewAccount, at: string): Promise<void> {
  const { needed } = await setupStatus(store.reads);
  const act = { at, actor: account.user };
  if (needed) await checkNameIsFree(store.reads, account.user);
  if (needed && (await store.write('addFirstAccount', await accountRow(account, 'admin'), act))) return;
  throw new Failure('already-exists', 'The first admin has been set up already. Sign in');
}

/** A real account that has one of these names is left alone. */
export async function addDemoAccounts(store: Store, act: Act): Promise<void> {
  const rows = DEMO_ACCOUNTS.map(async ([user, fullName]) => ({
    ...(await accountRow({ user, fullName, password: DEMO_PASSWORD }, user, PUBLIC_COST)),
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

function refuseUnlessDone(outcome: AccountOutcome, user: string): void {
  if (outcome === 'unknown') throw new Failure('not-found', `There is no user named ${user}`);
  if (outcome === 'last-admin') throw new Failure('account-refuses', `${user} is the last admin. Make another first`);
  if (outcome === 'no-display-role') {
    throw new Failure('account-refuses', `A control-room display must have the role ${DISPLAY_ROLES.join(' or ')}`);
  }
}

export async function changeAccount(
  store: Store,
  user: string,
  change: Partial<AccountTraits>,
  act: Act,
): Promise<void> {
  refuseUnlessDone(await store.write('changeAccount', user, change, act), user);
}

export async function setPassword(
  store: Store,
  { user, password }: Pick<NewAccount, 'user' | 'password'>,
  act: Act,
  ownSession?: string,
): Promise<void> {
  const account = { name: user, passwordHash: await hashPassword(password) };
  refuseUnlessDone(await store.write('setPassword', account, act, ownSession), user);
}

export async function unlockAccount(store: Store, user: string, act: Act): Promise<void> {
  refuseUnlessDone(await store.write('unlockAccount', user, act), user);
}

export async function removeAccount(store: Store, user: string, act: Act): Promise<void> {
  refuseUnlessDone(await store.write('removeAccount', user, act), user);
}

export function lockInForce(lockedUntil: string | null, at: string): string | null {
  return lockedUntil !== null && lockedUntil > at ? lockedUntil : null;
}

export async function listUsers(db: Database, at: string): Promise<UserItem[]> {
  const rows = await db.selectFrom('accounts').selectAll().orderBy('name').execute();
  return rows.map(({ name, fullName, role, disabled, display, demo, lockedUntil }) => ({
    user: name,
    fullName,
    role,
    disabled: disabled === 1,
    display: display === 1,
    demo: demo === 1,
    lockedUntil: lockInForce(lockedUntil, at),
  }));
}
