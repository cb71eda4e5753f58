export const CHANGE_MIGRATION: readonly string[] = [
  `create table "versionDecisions" (
    "siteSeq" bigint primary key, kind text not null, name text not null, version integer not null,
    status text not null)`,
  `create index "decisionsByVersion" on "versionDecisions" (kind, name, version, "siteSeq")`,
];
