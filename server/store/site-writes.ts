/** Transactions for all that is not a run. Whatever changes who may do what, or what can run, enters the site chain. */
import { appendToSiteChain, sha256 } from './chain.ts';
import { keepReceipt } from './receipts.ts';
import type { AccountRow, Database, DocumentRow, ReceiptRow, SessionRow, TokenRow } from './schema.ts';

/** Who did it, and when. */
export interface Act {
  at: string;
  actor: string;
}

/** `endsDraft` is the draft that the versions were made from. One that has moved on to another revision stays. */
export async function addVersions(
  db: Database,
  rows: DocumentRow[],
  receipt: ReceiptRow | undefined,
  endsDraft?: { author: string; revision: string },
): Promise<void> {
  if (endsDraft)
    await db
      .deleteFrom('drafts')
      .where((row) => row.and(endsDraft))
      .execute();
  for (const row of rows) {
    const { kind, name, version } = row;
    await db.insertInto('documents').values(row).execute();
    const act = { at: row.createdAt, actor: row.author };
    await appendToSiteChain(db, { ...act, type: 'version', kind, name, version, textHash: sha256(row.text) });
  }
  if (receipt) await keepReceipt(db, receipt);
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

export async function removeAccount(db: Database, name: string, act: Act): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom('accounts').where('name', '=', name).executeTakeFirst();
  if (numDeletedRows === 0n) return false;
  await db.deleteFrom('sessions').where('account', '=', name).execute();
  await appendToSiteChain(db, { ...act, type: 'account-removed', name });
  return true;
}

export async function openSession(db: Database, session: SessionRow, address: string, at: string): Promise<void> {
  await db.insertInto('sessions').values(session).execute();
  await appendToSiteChain(db, { at, actor: session.account, type: 'login', address });
}

export async function closeSession(db: Database, secretHash: string, act: Act): Promise<void> {
  await db.deleteFrom('sessions').where('secretHash', '=', secretHash).execute();
  await appendToSiteChain(db, { ...act, type: 'logout' });
}

export async function addToken(db: Database, token: TokenRow, act: Act): Promise<void> {
  await db.insertInto('tokens').values(token).execute();
  await appendToSiteChain(db, { ...act, type: 'token-created', name: token.name, role: token.role });
}

export async function revokeTokens(db: Database, name: string, act: Act): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom('tokens').where('name', '=', name).executeTakeFirst();
  if (numDeletedRows === 0n) return false;
  await appendToSiteChain(db, { ...act, type: 'token-revoked', name });
  return true;
}

export async function sweepExpired(db: Database, at: string): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<=', at).execute();
  await db.deleteFrom('receipts').where('expiresAt', '<=', at).execute();
}
