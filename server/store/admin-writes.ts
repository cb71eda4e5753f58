/** Transactions for accounts, sessions and tokens. Whatever changes who may do what enters the site chain. */
import { DISPLAY_ROLES, type AccountTraits } from '../protocol/index.ts';
import { appendToSiteChain } from './chain.ts';
import { keepReceipt } from './receipts.ts';
import type { AccountRow, Database, ReceiptRow, SessionRow, TokenRow } from './schema.ts';
import type { Act } from './site-writes.ts';

export type AccountOutcome = 'done' | 'unknown' | 'last-admin' | 'no-display-role';

/** Where a wrong password was typed. */
export type PasswordRefusal = 'login-refused' | 'signature-refused' | 'password-refused';

const UNLOCKED = { wrongPasswords: 0, lockedUntil: null };

function findAccount(db: Database, name: string) {
  return db.selectFrom('accounts').selectAll().where('name', '=', name).executeTakeFirst();
}

async function isLastAdmin(db: Database, name: string): Promise<boolean> {
  const admins = db.selectFrom('accounts').select('name').where('role', '=', 'admin').where('disabled', '=', 0);
  const [first, second] = await admins.limit(2).execute();
  return first?.name === name && !second;
}

async function endSessions(db: Database, name: string, sparedHash = ''): Promise<void> {
  await db.deleteFrom('sessions').where('account', '=', name).where('secretHash', '!=', sparedHash).execute();
}

/** Returns how many were added: an account whose name is taken is not. */
export async function addAccounts(db: Database, accounts: AccountRow[], act: Act): Promise<number> {
  let added = 0;
  for (const account of accounts) {
    const inserted = await db
      .insertInto('accounts')
      .values(account)
      .onConflict((conflict) => conflict.doNothing())
      .returning('name')
      .executeTakeFirst();
    if (!inserted) continue;
    await appendToSiteChain(db, { ...act, type: 'account-created', name: account.name, role: account.role });
    added++;
  }
  return added;
}

export async function addFirstAccount(db: Database, account: AccountRow, act: Act): Promise<boolean> {
  if (await db.selectFrom('accounts').select('name').limit(1).executeTakeFirst()) return false;
  return (await addAccounts(db, [account], act)) === 1;
}

/** Even the last admin may go, since only the command line asks for this, and it can also add another. */
export async function removeAccount(db: Database, name: string, act: Act): Promise<AccountOutcome> {
  if (!(await findAccount(db, name))) return 'unknown';
  await db.deleteFrom('accounts').where('name', '=', name).execute();
  await endSessions(db, name);
  await appendToSiteChain(db, { ...act, type: 'account-removed', name });
  return 'done';
}

export async function changeAccount(
  db: Database,
  name: string,
  change: Partial<AccountTraits>,
  act: Act,
): Promise<AccountOutcome> {
  const account = await findAccount(db, name);
  if (!account) return 'unknown';
  const before = { ...account, disabled: account.disabled === 1, display: account.display === 1 };
  const { fullName = before.fullName, role = before.role } = change;
  const { disabled = before.disabled, display = before.display } = change;
  const after = { fullName, role, disabled, display };
  const changed = (['fullName', 'role', 'disabled', 'display'] as const).filter((key) => before[key] !== after[key]);
  if (changed.length === 0) return 'done';
  if (display && !DISPLAY_ROLES.includes(role)) return 'no-display-role';
  if (disabled || role !== before.role) {
    if (await isLastAdmin(db, name)) return 'last-admin';
    await endSessions(db, name);
  }
  // A display's sessions do not expire, and those that already have must not come back.
  if (display && !before.display)
    await db.deleteFrom('sessions').where('account', '=', name).where('expiresAt', '<=', act.at).execute();
  const row = { ...after, disabled: Number(disabled), display: Number(display) };
  await db.updateTable('accounts').set(row).where('name', '=', name).execute();
  const excerpt = (traits: AccountTraits) => Object.fromEntries(changed.map((key) => [key, traits[key]]));
  await appendToSiteChain(db, { ...act, type: 'account-changed', name, from: excerpt(before), to: excerpt(after) });
  return 'done';
}

/** It lifts a lock, and ends every session but `ownSession`, which is that of a user who changes their own. */
export async function setPassword(
  db: Database,
  { name, passwordHash }: Pick<AccountRow, 'name' | 'passwordHash'>,
  act: Act,
  ownSession?: string,
): Promise<AccountOutcome> {
  if (!(await findAccount(db, name))) return 'unknown';
  await db
    .updateTable('accounts')
    .set({ passwordHash, ...UNLOCKED })
    .where('name', '=', name)
    .execute();
  await endSessions(db, name, ownSession);
  await appendToSiteChain(
    db,
    ownSession ? { ...act, type: 'password-changed' } : { ...act, type: 'password-set', name },
  );
  return 'done';
}

export async function unlockAccount(db: Database, name: string, act: Act): Promise<AccountOutcome> {
  if (!(await findAccount(db, name))) return 'unknown';
  await db.updateTable('accounts').set(UNLOCKED).where('name', '=', name).execute();
  await appendToSiteChain(db, { ...act, type: 'account-unlocked', name });
  return 'done';
}

/** A lock leaves sessions open, or anyone could blind a control room by mistyping its operator's password. */
export async function countWrongPassword(
  db: Database,
  refusal: Act & { type: PasswordRefusal; address: string },
  lock: { after: number; until: string },
): Promise<void> {
  const { at, actor: name, address } = refusal;
  await appendToSiteChain(db, refusal);
  const account = await findAccount(db, name);
  if (!account) return;
  const wrongPasswords = account.wrongPasswords + 1;
  const locks = wrongPasswords >= lock.after;
  const standing = locks ? { wrongPasswords: 0, lockedUntil: lock.until } : { wrongPasswords };
  await db.updateTable('accounts').set(standing).where('name', '=', name).execute();
  if (locks) await appendToSiteChain(db, { at, actor: name, type: 'account-locked', name, until: lock.until, address });
}

export async function forgetWrongPasswords(db: Database, name: string): Promise<void> {
  await db.updateTable('accounts').set({ wrongPasswords: 0 }).where('name', '=', name).execute();
}

/** Checking a password takes a while. False if the account was disabled or got another password meanwhile. */
export async function openSession(
  db: Database,
  session: SessionRow & { activeAt: string | null },
  { at, address, passwordHash }: { at: string; address: string; passwordHash: string },
): Promise<boolean> {
  const account = await findAccount(db, session.account);
  if (account?.passwordHash !== passwordHash || account.disabled) return false;
  await db.insertInto('sessions').values(session).execute();
  await appendToSiteChain(db, { at, actor: session.account, type: 'login', address });
  return true;
}

export async function touchSession(db: Database, secretHash: string, activeAt: string): Promise<void> {
  await db.updateTable('sessions').set({ activeAt }).where('secretHash', '=', secretHash).execute();
}

export async function closeSession(
  db: Database,
  secretHash: string,
  entry: Act & { type: 'logout' | 'idle-logout' },
): Promise<void> {
  const { numDeletedRows } = await db.deleteFrom('sessions').where('secretHash', '=', secretHash).executeTakeFirst();
  if (numDeletedRows > 0n) await appendToSiteChain(db, entry);
}

export async function addToken(db: Database, token: TokenRow, act: Act, receipt?: ReceiptRow): Promise<void> {
  await db
    .insertInto('tokens')
    .values({ ...token, createdAt: act.at, createdBy: act.actor })
    .execute();
  await appendToSiteChain(db, { ...act, type: 'token-created', name: token.name, role: token.role });
  if (receipt) await keepReceipt(db, receipt);
}

export async function revokeTokens(db: Database, name: string, act: Act): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom('tokens').where('name', '=', name).executeTakeFirst();
  if (numDeletedRows === 0n) return false;
  await appendToSiteChain(db, { ...act, type: 'token-revoked', name });
  return true;
}
