/** The limits of Job Control. docs/jobs.md lists them. */
export const JOB_LIMITS = {
  scopes: 1_000,
  scopeCharacters: 128,
  /** The latest of each scope are kept. */
  changes: 10_000,
  /** The latest of the site are kept. */
  refusals: 1_000,
  reasonCharacters: 2_000,
  /** Of orders that are gone, in the answer to a query by state. */
  keptResponsesPerQuery: 100,
  /** Every run's commit waits behind such a transaction. */
  callsPerCommit: 200,
  /** How long a call that is delivered again is known for a duplicate. */
  deliveryMs: 7 * 24 * 3_600_000,
} as const;
