import { hash } from 'node:crypto';
import type { JobRefusal } from '../jobs/index.ts';
import type { Role } from '../protocol/index.ts';
import type { AdminFact } from './admin-schema.ts';
import type { AuditFact } from './audit-schema.ts';
import type { ChangeFact } from './change-schema.ts';
import { inChunks } from './chunks.ts';
import type { ReviewFact } from './review-schema.ts';
import type { Database } from './schema.ts';

/** What the first entry of a chain follows. */
export const NO_HEAD = '';
/** Stands in the site chain's hashes where a journal's have the run. */
export const SITE = 'site';

export function sha256(text: string): string {
  return hash('sha256', text);
}

export function linkHash(previous: string, chain: string, seq: number, entry: string): string {
  return sha256(`${previous}\n${chain}\n${seq}\n${entry}`);
}

type SiteFact =
  | ReviewFact
  | ChangeFact
  | AuditFact
  | AdminFact
  | { type: 'run-created'; run: string; origin: string; journalSeq: number; head: string }
  | { type: 'run-head'; run: string; journalSeq: number; head: string }
  /** `documentHash` is of the parsed form, from which runs are planned. The first release left it out. */
  | { type: 'version'; kind: string; name: string; version: number; textHash: string; documentHash?: string }
  | { type: 'login' | 'login-refused' | 'signature-refused'; address: string }
  | { type: 'logout' }
  | { type: 'account-created' | 'token-created'; name: string; role: Role }
  | { type: 'account-removed' | 'token-revoked'; name: string }
  | { type: 'alarm-acknowledged' | 'alarm-unshelved'; alarm: string }
  | { type: 'alarms-acknowledged'; alarms: string[] }
  | { type: 'alarm-shelved'; alarm: string; until: string; reason: string }
  | { type: 'job-commanded'; scope: string; jobOrderId: string; operation: string; comment?: string }
  | ({ type: 'job-refused' } & Omit<JobRefusal, 'seq'>)
  | { type: 'job-configured'; scope: string; kind: string; id: string; valueHash: string | null }
  | { type: 'job-deleted'; scope: string; jobOrderId: string; state: string; reason: string }
  | { type: 'maintenance'; action: string; subject: string };

export type SiteEntry = { at: string; actor: string } & SiteFact;

/** Returns the entry's sequence number. */
export function appendToSiteChain(db: Database, fact: SiteEntry): Promise<number> {
  return appendAllToSiteChain(db, [fact]);
}

/** Returns the last one's sequence number. The count is kept apart, so that a cut-off end shows and racing writers queue. */
export async function appendAllToSiteChain(db: Database, facts: readonly SiteEntry[]): Promise<number> {
  const { entries } = await db
    .updateTable('siteLength')
    .set((row) => ({ entries: row('entries', '+', facts.length) }))
    .returning('entries')
    .executeTakeFirstOrThrow();
  const last = await db.selectFrom('siteChain').select('hash').orderBy('seq', 'desc').limit(1).executeTakeFirst();
  let head = last?.hash ?? NO_HEAD;
  const links = facts.map((fact, index) => {
    const [seq, entry] = [entries - facts.length + index + 1, JSON.stringify(fact)];
    head = linkHash(head, SITE, seq, entry);
    return { seq, entry, hash: head };
  });
  await inChunks(links, (rows) => db.insertInto('siteChain').values(rows).execute());
  return entries;
}
