/** Where versions stand, read from the decisions in the site chain. */
import { sql, type RawBuilder } from 'kysely';
import type { Pin, VersionStatus } from '../protocol/index.ts';
import type { DecisionFact } from '../store/change-schema.ts';
import { fromJson, type Database } from '../store/schema.ts';
import type { Act } from '../store/site-writes.ts';

export type DocumentKey = Pick<Pin, 'kind' | 'name'>;
export type Decision = Act & DecisionFact;

/** `table` is `documents`, under the name that the query gives it. */
export function statusOf(table = 'documents'): RawBuilder<VersionStatus> {
  const row = sql.id(table);
  return sql`coalesce((
    select decided.status from "versionDecisions" as decided
    where decided.kind = ${row}.kind and decided.name = ${row}.name and decided.version = ${row}.version
    order by decided."siteSeq" desc limit 1), 'unapproved')`;
}

export function pinOf({ kind, name, version }: Pin): Pin {
  return { kind, name, version };
}

export function keyOf({ kind, name }: DocumentKey): string {
  return `${kind}/${name}`;
}

export function nameVersion({ kind, name, version }: Pin): string {
  return `version ${version} of ${kind} ${name}`;
}

export function capitalized(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** Oldest first. `beforeSeq` gives them as they stood at that place in the site chain. */
export async function decisionsOn(db: Database, version: Pin, beforeSeq?: number): Promise<Decision[]> {
  const all = db
    .selectFrom('versionDecisions')
    .innerJoin('siteChain', 'seq', 'siteSeq')
    .where((row) => row.and(pinOf(version)))
    .select('entry')
    .orderBy('siteSeq');
  const rows = await (beforeSeq === undefined ? all : all.where('siteSeq', '<', beforeSeq)).execute();
  return rows.map(({ entry }) => fromJson<Decision>(entry));
}

/** The templates that a recipe's approval pinned, even if it was retired since. */
export function pinsIn(decisions: Decision[]): Pin[] {
  return decisions.find(({ subject }) => subject.status === 'approved')?.subject.pins.map(pinOf) ?? [];
}
