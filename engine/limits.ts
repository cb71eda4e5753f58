/** Every limit of the product, by name. docs/limits.md lists them. */
export const LIMITS = {
  /** A document, and a request body. */
  documentBytes: 5 * 1024 * 1024,
  /** Lists and maps inside each other, in YAML or JSON. */
  documentDepth: 200,
  /** The name of a document, a role or a control module. */
  nameLength: 128,
  /** A timeout, or a span of time in a scenario: about 30 years. */
  durationSeconds: 1_000_000_000,
  /** Sub-charts included. */
  stepsPerChart: 5_000,
  subChartDepth: 16,
  /** ST blocks and expressions. */
  stDepth: 200,
  stringBytes: 64 * 1024,
  /** All of a run's variables together. */
  variablesBytes: 1024 * 1024,
  /** For each action, and for each evaluation of a condition. */
  instructionsPerScan: 100_000,
  /** For all of a run's actions, so that neither many branches nor many steps in a row delay another run. */
  instructionsPerRunScan: 2_000_000,
  /** An entry counts once more for each KB of its text. */
  journalEntriesPerSecond: 1_000,
  /** How long a run may stay over `journalEntriesPerSecond` before it is held. */
  journalFloodSeconds: 10,
  /** Of a result's provenance, which may also be as long as a string. */
  provenanceDepth: 100,
  /** A name or password in a request, and an `Idempotency-Key`. */
  nameCharacters: 256,
  itemsPerPage: 1_000,
  journalPageCharacters: 2_000_000,
  topicsPerSocket: 100,
  /** For one user name from one address. */
  wrongPasswordsPerMinute: 8,
} as const;

/** The times that the dialect fixes. */
export const TIMING = {
  scanMs: 100,
  /** A longer distance between two scans is unscanned time. */
  unscannedMs: 2_000,
  /** A longer one is also a control gap. */
  controlGapMs: 60_000,
  /** How long a guard, READ or WRITE may fail on end before the phase holds. */
  failureMs: 120_000,
  stallMs: 300_000,
  defaultBudgetMs: 600_000,
} as const;
