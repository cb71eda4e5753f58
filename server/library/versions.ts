import { sql, type SelectQueryBuilder } from 'kysely';
import type { Document, DocumentKind } from '../../engine/documents/model.ts';
import { nameVersion, pinOf, statusOf } from '../change/status.ts';
import { Failure } from '../failure.ts';
import type { DocumentSummary, DocumentVersion, Pin, VersionStatus, WithStatus } from '../protocol/index.ts';
import { fromJson, type Database, type DocumentRow, type Schema } from '../store/schema.ts';

export type VersionRow = DocumentRow & WithStatus;

export const SUMMARY = ['kind', 'name', 'version', 'description', 'author', 'createdAt'] as const;
export const NOT_RETIRED: VersionStatus[] = ['unapproved', 'submitted', 'approved', 'rejected'];

/** With `statuses`, the latest among the versions that have one of them. */
export function latestVersions(
  db: Database,
  kinds?: DocumentKind[],
  statuses?: VersionStatus[],
): SelectQueryBuilder<Schema, 'documents', object> {
  const latest = db.selectFrom('documents').where('version', '=', (outer) => {
    const others = outer
      .selectFrom('documents as other')
      .select('other.version')
      .whereRef('other.kind', '=', 'documents.kind')
      .whereRef('other.name', '=', 'documents.name')
      .orderBy('other.version', 'desc')
      .limit(1);
    return statuses ? others.where(statusOf('other'), 'in', statuses) : others;
  });
  return kinds ? latest.where('kind', 'in', kinds) : latest;
}

function listed(db: Database, kind: DocumentKind | undefined): SelectQueryBuilder<Schema, 'documents', WithStatus> {
  return latestVersions(db, kind && [kind])
    .select(statusOf().as('status'))
    .orderBy('kind')
    .orderBy('name');
}

export function listDocuments(db: Database, kind: DocumentKind | undefined): Promise<(DocumentSummary & WithStatus)[]> {
  return listed(db, kind).select(SUMMARY).execute();
}

function parsed(row: VersionRow): DocumentVersion & WithStatus {
  return { ...row, document: fromJson<Document>(row.document) };
}

export async function readLatestVersions(
  db: Database,
  kind: DocumentKind | undefined,
): Promise<(DocumentVersion & WithStatus)[]> {
  return (await listed(db, kind).selectAll().execute()).map(parsed);
}

export async function readRow(db: Database, pin: Pin): Promise<VersionRow> {
  const found = await db
    .selectFrom('documents')
    .where((row) => row.and(pinOf(pin)))
    .selectAll()
    .select(statusOf().as('status'))
    .executeTakeFirst();
  if (!found) throw new Failure('not-found', `There is no ${nameVersion(pin)}`);
  return found;
}

/** The latest, unless `version` is given. */
export async function readVersion(
  db: Database,
  kind: DocumentKind,
  name: string,
  version?: number,
): Promise<DocumentVersion & WithStatus> {
  if (version !== undefined) return parsed(await readRow(db, { kind, name, version }));
  const latest = await listed(db, kind).where('name', '=', name).selectAll().executeTakeFirst();
  if (!latest) throw new Failure('not-found', `There is no ${kind} ${name}`);
  return parsed(latest);
}

/** Versions and decisions are only ever added, so this grows with every change. */
export async function librarySize(db: Database): Promise<number> {
  const size = sql<number>`(select count(*) from documents) + (select count(*) from "versionDecisions")`;
  return (await db.selectNoFrom(size.as('size')).executeTakeFirstOrThrow()).size;
}
