/** Versions with all that was decided on them. */
import type { SelectQueryBuilder } from 'kysely';
import { Failure } from '../failure.ts';
import { SUMMARY } from '../library/versions.ts';
import type { DocumentSummary, Pin, VersionStanding } from '../protocol/index.ts';
import type { Database, Schema } from '../store/schema.ts';
import { decisionsOn, nameVersion, pinOf, pinsIn, statusOf, type Decision, type DocumentKey } from './status.ts';

export function standingOf(
  { kind, name, version, description, author, createdAt }: DocumentSummary,
  decisions: Decision[],
): VersionStanding {
  return {
    kind,
    name,
    version,
    description,
    author,
    createdAt,
    status: decisions.at(-1)?.subject.status ?? 'unapproved',
    decisions: decisions.map(({ at, actor, subject: { status, comment }, signature = null }) => {
      return { status, at, by: signature?.user ?? actor, comment, signature };
    }),
    pins: pinsIn(decisions),
  };
}

async function standings(
  db: Database,
  versions: SelectQueryBuilder<Schema, 'documents', object>,
): Promise<VersionStanding[]> {
  const rows = await versions.select([...SUMMARY, statusOf().as('status')]).execute();
  return Promise.all(
    rows.map(async (row) => standingOf(row, row.status === 'unapproved' ? [] : await decisionsOn(db, row))),
  );
}

/** Newest first. */
export async function listVersions(db: Database, { kind, name }: DocumentKey): Promise<VersionStanding[]> {
  const versions = db.selectFrom('documents').where((row) => row.and({ kind, name }));
  const found = await standings(db, versions.orderBy('version', 'desc'));
  if (found.length === 0) throw new Failure('not-found', `There is no ${kind} ${name}`);
  return found;
}

export async function readStanding(db: Database, version: Pin): Promise<VersionStanding> {
  const [found] = await standings(
    db,
    db.selectFrom('documents').where((row) => row.and(pinOf(version))),
  );
  if (!found) throw new Failure('not-found', `There is no ${nameVersion(version)}`);
  return found;
}

/** The one that has waited longest comes first. */
export async function listSubmitted(db: Database): Promise<VersionStanding[]> {
  const waiting = await standings(
    db,
    db.selectFrom('documents').where(statusOf(), '=', 'submitted').orderBy('kind').orderBy('name').orderBy('version'),
  );
  const since = ({ decisions }: VersionStanding): string => decisions.at(-1)?.at ?? '';
  return waiting.toSorted((a, b) => since(a).localeCompare(since(b)));
}
