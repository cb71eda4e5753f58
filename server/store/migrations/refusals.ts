export const REFUSALS_MIGRATION: readonly string[] = [`alter table "jobRefusals" add column comment text`];
