export const REVIEW_MIGRATION: readonly string[] = [];
