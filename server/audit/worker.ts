/** Reads through every chain, which takes too long for the thread that scans. */
import { LIMITS } from '../../engine/limits.ts';
import type { AuditFilter, AuditItem, Page } from '../protocol/index.ts';
import { toCsv } from '../record/csv.ts';
import type { Verification } from '../records/verify.ts';
import type { Place } from '../store/place.ts';
import { readSnapshot } from '../store/snapshot.ts';
import { readTrail, type TrailQuery } from './trail.ts';
import { verifySite } from './verify.ts';

const HEADINGS = [
  'Time',
  'Actor',
  'Area',
  'Type',
  'Outcome',
  'Text',
  'Lot',
  'Run',
  'Signed by',
  'Signer',
  'Signed at',
  'Meaning',
  'Chain',
  'Entry',
];

function rowOf({ at, actor, area, type, refused, text, run, signature, chain, seq }: AuditItem): (string | number)[] {
  const signed = [signature?.fullName, signature?.user, signature?.at, signature?.meaning];
  const cells = [at, actor, area, type, refused ? 'refused' : 'done', text, run?.lotId, run?.id, ...signed, chain, seq];
  return cells.map((cell) => cell ?? '');
}

export function list({ place, query }: { place: Place; query: TrailQuery }): Promise<Page<AuditItem>> {
  return readSnapshot(place, (db) => readTrail(db, query));
}

/** Null when more items match than an export may hold. */
export async function csv({ place, query }: { place: Place; query: AuditFilter }): Promise<string | null> {
  const { items, next } = await list({ place, query: { ...query, limit: LIMITS.auditItemsPerExport } });
  return next === null ? toCsv([HEADINGS, ...items.map(rowOf)]) : null;
}

export function verify({ place, anchor }: { place: Place; anchor?: string }): Promise<Verification> {
  return readSnapshot(place, (db) => verifySite(db, anchor));
}
