export const CHANGE_MIGRATION: readonly string[] = [];
