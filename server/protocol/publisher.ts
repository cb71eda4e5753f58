/** Why all the topics of a scope were written again. */
export const REBUILD_CAUSES = [
  'lease-taken',
  'cursor-missing',
  'stream-trimmed',
  'refresh',
  'reconnected',
  'failure',
  'topics-cleared',
] as const;
export type RebuildCause = (typeof REBUILD_CAUSES)[number];

export interface ScopePublication {
  scope: string;
  /** Of its latest index; 0 before the first. */
  sequence: number;
  /** The number of its last change. */
  head: number;
  /** The last change that the topics show; null before the first publication, and after a reset. */
  cursor: number | null;
  /** How many changes the topics do not show yet. */
  lag: number;
  publishedAt: string | null;
  /** Why its topics are not what they should be. */
  problem: string | null;
  lastRebuild: { at: string; cause: RebuildCause } | null;
}

export interface PublisherStatus {
  /** This server, or some node of its cluster, has a broker and the role `publisher`. */
  running: boolean;
  broker: string | null;
  connected: boolean;
  /** Why it is not connected. */
  problem: string | null;
  lease: { holder: string; epoch: number; expiresAt: string } | null;
  scopes: ScopePublication[];
}
