export const AUDIT_MIGRATION: readonly string[] = [];
