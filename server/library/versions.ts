import type { SelectQueryBuilder } from 'kysely';
import type { Document, DocumentKind } from '../../engine/documents/model.ts';
import { Failure } from '../failure.ts';
import type { DocumentSummary, DocumentVersion } from '../protocol/index.ts';
import { fromJson, type Database, type Schema } from '../store/schema.ts';

export function latestVersions(db: Database, kinds?: DocumentKind[]): SelectQueryBuilder<Schema, 'documents', object> {
  const latest = db.selectFrom('documents').where('version', '=', (outer) =>
    outer
      .selectFrom('documents as other')
      .select((other) => other.fn.max('other.version').as('latest'))
      .whereRef('other.kind', '=', 'documents.kind')
      .whereRef('other.name', '=', 'documents.name'),
  );
  return kinds ? latest.where('kind', 'in', kinds) : latest;
}

export function listDocuments(db: Database, kind: DocumentKind | undefined): Promise<DocumentSummary[]> {
  return latestVersions(db, kind && [kind])
    .select(['kind', 'name', 'version', 'description', 'author', 'createdAt'])
    .orderBy('kind')
    .orderBy('name')
    .execute();
}

export async function readLatestVersions(db: Database, kind: DocumentKind | undefined): Promise<DocumentVersion[]> {
  const rows = await latestVersions(db, kind && [kind])
    .selectAll()
    .orderBy('kind')
    .orderBy('name')
    .execute();
  return rows.map((row) => ({ ...row, document: fromJson<Document>(row.document) }));
}

/** The latest, unless `version` is given. */
export async function readVersion(
  db: Database,
  kind: DocumentKind,
  name: string,
  version?: number,
): Promise<DocumentVersion> {
  const versions =
    version === undefined ? latestVersions(db) : db.selectFrom('documents').where('version', '=', version);
  const row = await versions.where('kind', '=', kind).where('name', '=', name).selectAll().executeTakeFirst();
  if (row) return { ...row, document: fromJson<Document>(row.document) };
  throw new Failure('not-found', `There is no ${version === undefined ? '' : `version ${version} of `}${kind} ${name}`);
}
