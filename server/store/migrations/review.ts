/** True of every journal entry that review reads, and of few others. A query uses the index only if it says the same. */
export const REVIEWED_ENTRY = `(${['state', 'command', 'alarm', 'control-gap', 'force', 'mode', 'refusal', 'notice']
  .map((type) => `entry like '%"type":"${type}"%'`)
  .join(' or ')})`;

export const REVIEW_MIGRATION: readonly string[] = [
  `create table "reviewActs" (
    "runId" text not null, seq bigint not null, "siteSeq" bigint not null, kind text not null,
    primary key ("runId", seq, "siteSeq"))`,
  `create index "journalForReview" on journal ("runId", seq) where ${REVIEWED_ENTRY}`,
  `create index "controlGapsByRun" on "controlGaps" ("runId")`,
];
