export interface AuditSchema {}

export type AuditFact =
  | { type: 'request-refused'; request: string; address?: string; code: string; reason: string }
  /** `count` is how many of the actor's refusals since `since` have no entry of their own. */
  | { type: 'refusals-counted'; count: number; since: string }
  | { type: 'backup' | 'restore'; file: string };
