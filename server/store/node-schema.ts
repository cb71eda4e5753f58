/** What the nodes of a cluster tell each other. On one machine these tables stay empty. */
export const NODE_ROLES = ['engine', 'processor', 'publisher'] as const;
export type NodeRole = (typeof NODE_ROLES)[number];

/** One process, from its start until it leaves or is expelled. The row is its lease. */
export interface NodeRow {
  id: string;
  /** Joined by commas. */
  roles: string;
  /** Where an edge runtime can reach it. */
  url: string;
  /** Raised with each renewal. The others count how long it stands still, so no two clocks are ever compared. */
  beat: number;
  /** 1 while it hands its runs over. */
  leaving: number;
}

/** A request on its way to the node that owns the run. */
export interface LetterRow {
  id: string;
  runId: string;
  sender: string;
  taker: string | null;
  /** The key of the receipt that the run's commit stores, which proves that it was done and holds the outcome. */
  receipt: string;
  sentAt: string;
  errand: string;
  /** What came of it, if that is in no commit of the run. */
  answer: string | null;
}

export interface NodeSchema {
  nodes: NodeRow;
  /** Locks that span the cluster. */
  turns: { key: string; node: string };
  letters: LetterRow;
  /** What other nodes need of a live run to list it, and to share units with it. */
  shownRuns: { runId: string; revision: string; json: string };
}
