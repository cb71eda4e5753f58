export const AUDIT_MIGRATION: readonly string[] = [
  `alter table stamps add column restored integer`,
  `create table "siteLength" (entries bigint not null)`,
  `insert into "siteLength" select coalesce(max(seq), 0) from "siteChain"`,
];
