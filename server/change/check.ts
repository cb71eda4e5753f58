/** For `verify`: the table that gives versions their status, against the site chain. */
import { sha256 } from '../store/chain.ts';
import type { HashedPin } from '../store/change-schema.ts';
import { fromJson, type Database } from '../store/schema.ts';
import { capitalized, nameVersion, pinOf, type Decision } from './status.ts';

async function isAsDecided(db: Database, pin: HashedPin): Promise<boolean> {
  const stored = await db
    .selectFrom('documents')
    .where((row) => row.and(pinOf(pin)))
    .select('text')
    .executeTakeFirst();
  return stored !== undefined && sha256(stored.text) === pin.textHash;
}

/** An entry that no longer reads as a decision is a fault of the chain, and its row is then reported as a stray. */
function readDecision(entry: string): Decision | undefined {
  try {
    const decision = fromJson<Decision>(entry);
    return decision.type.startsWith('version-') && Array.isArray(decision.subject.pins) ? decision : undefined;
  } catch {
    return undefined;
  }
}

/** One sentence for each fault. A server may be writing meanwhile, so rows are read before the entries that they need. */
export async function checkApprovals(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('versionDecisions').selectAll().orderBy('siteSeq').execute();
  const strays = new Map(rows.map((row) => [row.siteSeq, row]));
  const links = await db
    .selectFrom('siteChain')
    .leftJoin('versionDecisions', 'siteSeq', 'seq')
    .where('entry', 'like', '%"type":"version-%')
    .select(['seq', 'entry', 'kind', 'name', 'version', 'status'])
    .orderBy('seq')
    .execute();
  const faults: string[] = [];
  for (const { seq, entry, ...row } of links) {
    const decision = readDecision(entry);
    if (!decision) continue;
    const { type, subject, signature } = decision;
    strays.delete(seq);
    const place = `${capitalized(nameVersion(subject))} was ${subject.status} in the site chain's entry ${seq}`;
    if ((['kind', 'name', 'version', 'status'] as const).some((field) => row[field] !== subject[field]))
      faults.push(`${place}, and the list of decisions does not say so`);
    if (type !== `version-${subject.status}`) faults.push(`${place}, which is of the type ${type}`);
    if (!signature && subject.status !== 'submitted') faults.push(`${place}, which has no signature`);
    for (const pin of [subject, ...subject.pins])
      if (!(await isAsDecided(db, pin))) faults.push(`${place}, with another text of ${nameVersion(pin)}`);
  }
  for (const row of strays.values())
    faults.push(`${capitalized(nameVersion(row))} is listed as ${row.status}, and the site chain has no such entry`);
  return faults;
}
