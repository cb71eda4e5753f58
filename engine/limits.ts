/** Every limit of the product, by name. docs/limits.md lists them. */
export const LIMITS = {
  /** A document, and a request body. */
  documentBytes: 5 * 1024 * 1024,
  /** A file that a command reads, which may hold many documents. */
  fileBytes: 50 * 1024 * 1024,
  documentsPerFile: 50_000,
  /** A PLCopen file that is imported, and all the drafts that come of it. */
  xmlBytes: 50 * 1024 * 1024,
  xmlElements: 2_000_000,
  /** Values, signs, comments and line ends. The YAML parser takes about 400 bytes for each. */
  documentTokens: 1_000_000,
  /** What all the aliases of a file stand for. */
  aliasBytes: 5 * 1024 * 1024,
  errorsPerDocument: 10_000,
  /** The problems in the server's answer to a save. */
  problemCharactersPerAnswer: 1_000_000,
  /** Of a thread of the server that checks and plans documents. */
  admissionHeapBytes: 1024 * 1024 * 1024,
  /** JSON that is no document is parsed by the thread that scans, in a time that goes by its values more than its length. */
  jsonValues: 100_000,
  /** That a refusal names. */
  unknownParameters: 100,
  /** Lists and maps inside each other, in YAML or JSON, and elements in XML. */
  documentDepth: 200,
  /** The name of a document, a role or a control module. */
  nameLength: 128,
  /** A timeout, or a span of time in a scenario: about 30 years. */
  durationSeconds: 1_000_000_000,
  /** A connection's `staleSeconds` and `heartbeatSeconds`. */
  linkSeconds: 3_600,
  /** Sub-charts included. */
  stepsPerChart: 5_000,
  subChartDepth: 16,
  /** Simultaneous divergences inside each other's branches. */
  divergenceDepth: 100,
  /** Phases and the elements above them, with every template expanded. */
  elementsPerBatch: 10_000,
  /** Of all those elements together. */
  parametersPerBatch: 200_000,
  /** Phases that end at once follow each other within a scan, up to this many. */
  phasesPerScan: 50,
  /** Results that came before they were awaited. */
  keptResultsPerBatch: 100,
  /** ST blocks and expressions. */
  stDepth: 200,
  /** The parameters, calls and shared variables of a document's functions, counted wherever they are called. */
  stExpansion: 1_000_000,
  /** A condition with more terms is explained as a whole. */
  termsExplained: 16,
  /** The tags, variables and clocks that are shown beside one term. */
  valuesExplained: 6,
  stringBytes: 64 * 1024,
  /** All of a run's variables together. */
  variablesBytes: 1024 * 1024,
  /** For each action, and for each evaluation of a condition. */
  instructionsPerScan: 100_000,
  /** For all of a run's actions, so that neither many branches nor many steps in a row delay another run. */
  instructionsPerRunScan: 2_000_000,
  /** For all the runs of a server that want more than `assuredInstructions`. */
  instructionsPerServerScan: 500_000,
  /** What a run has in each scan, whatever the others do. */
  assuredInstructions: 10_000,
  /** An entry counts once more for each KB of its text. */
  journalEntriesPerSecond: 1_000,
  /** How long a run may stay over `journalEntriesPerSecond` before it is held. */
  journalFloodSeconds: 10,
  /** Of each chart of a local hold, that join the batch record. */
  localChartEntries: 1_000,
  /** Of a result's provenance, which may also be as long as a string. */
  provenanceDepth: 100,
  /** A name or password in a request, and an `Idempotency-Key`. */
  nameCharacters: 256,
  /** The id of a phase in a batch holds its step path. */
  idCharacters: 1_024,
  itemsPerPage: 1_000,
  journalPageCharacters: 2_000_000,
  /** An entry counts once for each 100 characters. */
  timelineLinesPerPdf: 20_000,
  /** PostgreSQL could not index a longer one. */
  recordedAddressBytes: 2_000,
  tagsPerTrend: 32,
  /** For each tag. A longer span is thinned, keeping its peaks. */
  pointsPerTrend: 4_000,
  /** The longest that an alarm can be shelved at a time. */
  shelveSeconds: 24 * 60 * 60,
  topicsPerSocket: 100,
  /** For one user name from one address. */
  wrongPasswordsPerMinute: 8,
  scopes: 1_000,
  scopeCharacters: 128,
  /** Brokers are subscribed this deep. */
  scopeLevels: 12,
  /** The latest are kept. */
  changesPerScope: 10_000,
  /** The latest of the site are kept. */
  jobRefusals: 1_000,
  refusalCharacters: 2_000,
  /** Of orders that are gone, in the answer to a query by state. */
  keptResponsesPerQuery: 100,
  /** Every run's commit waits behind such a transaction. */
  jobCallsPerCommit: 200,
  /** How long a job call that is delivered again is known for a duplicate. */
  duplicateSeconds: 7 * 24 * 60 * 60,
  /** An attribute of a CloudEvent. */
  attributeCharacters: 1_024,
  opcuaConnections: 100,
  /** How many times faster than the clock `phaseline plant` may run its models. */
  plantSpeed: 100,
  /** Past this, an unknown server's certificate is refused without being listed. */
  rejectedCertificates: 1_000,
  /** Servers that unit editors look at, at one time. */
  probeSessions: 8,
  /** Listed below one node, or read in one request. */
  probeNodes: 1_000,
  /** How long equipment may take to answer anything but a method call, before the connection counts as lost. */
  equipmentReplyMs: 5_000,
  equipmentRedialMs: 500,
  /** After a refused password, since equipment locks an account that is guessed at. */
  equipmentRefusedRedialMs: 10_000,
  /** A server asks many times a second, so either end gives up a link that is silent for this long, whatever TCP believes. */
  edgeSilenceMs: 5_000,
  edgeRedialMs: 500,
  /** A refusal may pass: the server keeps out a second link until it has seen the first one die. */
  edgeRefusedRedialMs: 2_000,
  /** One message from an edge runtime, such as the log of a local hold. */
  edgeMessageBytes: 64 * 1024 * 1024,
  /** How long the token of a maintenance plan can be applied. */
  maintenancePlanSeconds: 300,
  ordersPerToolPage: 500,
  /** Of one user, or of all strangers together, that enter the audit trail one by one. */
  auditedRefusalsPerHour: 200,
  auditItemsPerExport: 100_000,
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
  /** A unit's `staleSeconds`, `heartbeatSeconds` and a service's `timeoutSeconds`, when omitted. */
  defaultStaleMs: 2_000,
  defaultHeartbeatMs: 5_000,
  defaultServiceMs: 30_000,
  /** Between two tries of a read-back that was answered with a bad value. */
  readBackRetryMs: 1_000,
} as const;
