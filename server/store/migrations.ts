/** Migration n is at index n - 1. One that was released never changes, and each must suit SQLite and PostgreSQL alike. */
import { PostgresAdapter, sql } from 'kysely';
import { ADMIN_MIGRATION } from './migrations/admin.ts';
import { AUDIT_MIGRATION } from './migrations/audit.ts';
import { CHANGE_MIGRATION } from './migrations/change.ts';
import { NODE_MIGRATION } from './migrations/nodes.ts';
import { REFUSALS_MIGRATION } from './migrations/refusals.ts';
import { REVIEW_MIGRATION } from './migrations/review.ts';
import type { Database } from './schema.ts';

const MIGRATIONS: readonly (readonly string[])[] = [
  [
    `create table documents (
      kind text not null, name text not null, version integer not null, description text not null,
      author text not null, "createdAt" text not null, text text not null, document text not null,
      primary key (kind, name, version))`,
    `create table plans (hash text primary key, plan text not null)`,
    `create table stamps (
      id text primary key, "wallMs" double precision not null, "monotonicMs" double precision not null,
      commits bigint not null)`,
    `create table runs (
      id text primary key, "siteSeq" bigint not null unique, template text not null,
      "templateVersion" integer not null, unit text not null, "unitVersion" integer not null,
      "planHash" text not null, "createdAt" text not null, "createdBy" text not null,
      epoch integer not null, stamp text not null, state text not null, message text not null,
      "journalSeq" bigint not null, "journalHead" text not null, run text not null)`,
    `create index "runsByUnit" on runs (unit, "siteSeq")`,
    `create index "runsByState" on runs (state)`,
    `create table journal (
      "runId" text not null, seq bigint not null, entry text not null, hash text not null,
      primary key ("runId", seq))`,
    `create table "siteChain" (seq bigint primary key, entry text not null, hash text not null)`,
    `create table "unitOwners" (unit text primary key, "runId" text not null)`,
    `create index "unitOwnersByRun" on "unitOwners" ("runId")`,
    `create table "unitStates" (unit text primary key, version integer not null, saved text not null)`,
    `create table alarms (
      id text primary key, "runId" text not null, position text not null unique, number integer,
      kind text not null, text text not null, "raisedAt" text not null, "clearedAt" text,
      "acknowledgedAt" text, "acknowledgedBy" text)`,
    `create index "alarmsByRun" on alarms ("runId", number)`,
    `create index "openAlarms" on alarms (position) where ("clearedAt" is null or "acknowledgedAt" is null)`,
    `create table "controlGaps" (
      id text primary key, "runId" text not null, position text not null unique, entry text not null)`,
    `create table accounts (
      name text primary key, "fullName" text not null, role text not null, "passwordHash" text not null,
      demo integer not null)`,
    `create table sessions ("secretHash" text primary key, account text not null, "expiresAt" text not null)`,
    `create table tokens ("secretHash" text primary key, name text not null, role text not null)`,
    `create table receipts (
      key text primary key, fingerprint text not null, status integer not null, body text not null,
      "expiresAt" text not null)`,
    `create index "receiptsByExpiry" on receipts ("expiresAt")`,
  ],
  [
    `create table drafts (
      kind text not null, name text not null, author text not null, base integer not null, revision text not null,
      "savedAt" text not null, text text not null, primary key (kind, name, author))`,
  ],
  [
    `alter table runs add column kind text not null default 'phase'`,
    `alter table runs add column "lotId" text`,
    `alter table runs add column pins text`,
    `create index "runsByKind" on runs (kind, "siteSeq")`,
    `create table "runPages" (
      "runId" text not null, page integer not null, json text not null, primary key ("runId", page))`,
    `alter table journal add column path text`,
    `create index "journalByPath" on journal ("runId", path, seq) where path is not null`,
    ...['alarms', '"controlGaps"'].flatMap((table) =>
      ['path', '"phaseTemplate"', '"phaseUnit"'].map((column) => `alter table ${table} add column ${column} text`),
    ),
    ...['"shelvedAt"', '"shelvedUntil"', '"shelvedBy"', '"shelveReason"'].map(
      (column) => `alter table alarms add column ${column} text`,
    ),
    `create table "tagPoints" (
      address text not null, "wallMs" double precision not null, value double precision,
      primary key (address, "wallMs"))`,
    `create index "tagPointsByTime" on "tagPoints" ("wallMs")`,
    `create table "recordedSpans" ("fromMs" double precision primary key, "toMs" double precision not null)`,
  ],
  [
    `alter table runs add column "jobOrderId" text`,
    `alter table runs add column scope text`,
    `create table "jobScopes" (
      scope text primary key, head bigint not null, orders integer not null, "eventCursor" bigint not null,
      cursor bigint, sequence bigint not null, resets integer not null, "publishedAt" text)`,
    `create table "jobConfiguration" (
      scope text not null, kind text not null, id text not null, value text not null, carried text,
      primary key (scope, kind, id))`,
    `create table "jobOrders" (
      id text primary key, scope text not null, number bigint not null unique, revision bigint not null,
      state text not null, priority integer not null, "startMs" double precision, route text not null,
      "storedAt" text not null, "storedBy" text not null, "changedAt" text not null, "changedBy" text not null,
      "earlyResults" text not null, content text not null)`,
    `create index "jobOrdersByScope" on "jobOrders" (scope, number)`,
    `create index "jobOrdersByState" on "jobOrders" (scope, state)`,
    `create table "jobResponses" (
      scope text not null, "jobOrderId" text not null, revision bigint not null, state text not null, batch text unique,
      ended integer not null, disposition text not null, actuals text not null, primary key (scope, "jobOrderId"))`,
    `create index "jobResponsesByAge" on "jobResponses" (scope, revision)`,
    `create table "jobChanges" (
      scope text not null, seq bigint not null, at text not null, "jobOrderId" text not null, kind text not null,
      cause text not null, actor text not null, event text, primary key (scope, seq))`,
    `create table "jobRefusals" (
      seq bigint primary key, at text not null, scope text not null, operation text not null, "jobOrderId" text,
      actor text not null, status bigint not null, reason text not null)`,
    `create table leases (name text primary key, holder text not null, epoch bigint not null, "expiresAt" text not null)`,
  ],
  REVIEW_MIGRATION,
  CHANGE_MIGRATION,
  AUDIT_MIGRATION,
  ADMIN_MIGRATION,
  NODE_MIGRATION,
  REFUSALS_MIGRATION,
];

/** The version of a data folder whose site has gone to PostgreSQL. It keeps earlier releases out too. */
export const MOVED = 1_000_000;

/** With SQLite's meaning of the types: whole numbers have 64 bits, and text sorts by its bytes in any locale. */
function forPostgres(statement: string): string {
  return statement.replace(/\binteger\b/g, 'bigint').replace(/(?<=[\w"] )text\b(?! text)/g, 'text collate "C"');
}

/** Gives its version, and throws unless this release can work on it. */
export async function knownSchema(db: Database): Promise<number> {
  const latest = await db.selectFrom('schemaVersions').selectAll().orderBy('version', 'desc').executeTakeFirst();
  const found = latest?.version ?? 0;
  if (found === MOVED) throw new Error('its site was moved to PostgreSQL. Set databaseUrl to use it');
  if (found > MIGRATIONS.length) {
    throw new Error(
      `it was written by a newer release of Phaseline (schema ${found}; this release knows ${MIGRATIONS.length})`,
    );
  }
  return found;
}

/** Runs in one transaction, so a crash leaves the old schema whole. */
export async function migrate(db: Database): Promise<void> {
  const spell = db.getExecutor().adapter instanceof PostgresAdapter ? forPostgres : String;
  await sql`create table if not exists "schemaVersions" (version integer primary key)`.execute(db);
  const found = await knownSchema(db);
  for (const [index, statements] of MIGRATIONS.slice(found).entries()) {
    for (const statement of statements) await sql.raw(spell(statement)).execute(db);
    await db
      .insertInto('schemaVersions')
      .values({ version: found + index + 1 })
      .execute();
  }
}
