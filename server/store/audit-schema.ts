export interface AuditSchema {
  /** One row: how long the site chain is, so that an end that was cut off is missed. */
  siteLength: { entries: number };
}

export type AuditFact =
  | { type: 'request-refused'; request: string; address?: string; code: string; reason: string }
  /** `count` is how many of the actor's refusals since `since` have no entry of their own. */
  | { type: 'refusals-counted'; count: number; since: string }
  | { type: 'equipment-probed'; endpoint: string; user?: string; edge?: string }
  | { type: 'backup' | 'restore'; file: string }
  | { type: 'move'; target: string };
