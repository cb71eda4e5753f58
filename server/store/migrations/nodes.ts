export const NODE_MIGRATION: readonly string[] = [
  `create table nodes (
    id text primary key, roles text not null, url text not null, beat bigint not null, leaving integer not null)`,
  `create table turns (key text primary key, node text not null)`,
  `create table letters (
    id text primary key, "runId" text not null, sender text not null, taker text, receipt text not null,
    "sentAt" text not null, errand text not null, answer text)`,
  `create table "shownRuns" ("runId" text primary key, revision text not null, json text not null)`,
  `alter table runs add column owner text`,
  `alter table "unitStates" add column keeper text`,
  `alter table "unitStates" add column revision text`,
  `alter table "jobScopes" add column configurations bigint not null default 0`,
  `create table "jobNotes" (
    kind text not null, key text not null, node text, "expiresAt" text, json text not null, primary key (kind, key))`,
];
