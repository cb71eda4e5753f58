export const ADMIN_MIGRATION: readonly string[] = [
  ...['disabled', 'display', '"wrongPasswords"'].map(
    (column) => `alter table accounts add column ${column} integer not null default 0`,
  ),
  `alter table accounts add column "lockedUntil" text`,
  `alter table sessions add column "activeAt" text`,
  // Nobody knows when these were last used, so they count as idle if the site signs out the idle.
  `update sessions set "activeAt" = '1970-01-01T00:00:00.000Z'`,
  `alter table tokens add column "createdAt" text`,
  `alter table tokens add column "createdBy" text`,
];
