export const AUDIT_MIGRATION: readonly string[] = [`alter table stamps add column restored integer`];
