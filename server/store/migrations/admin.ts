export const ADMIN_MIGRATION: readonly string[] = [];
