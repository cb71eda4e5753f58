/** The audit trail: `GET /audit`, `/audit.csv` and `/audit/chains`. */
import type { Signature } from '../../engine/phase/io.ts';

export const AUDIT_AREAS = ['runs', 'review', 'documents', 'jobs', 'alarms', 'accounts', 'access', 'system'] as const;
export type AuditArea = (typeof AUDIT_AREAS)[number];

export interface AuditItem {
  at: string;
  actor: string;
  area: AuditArea;
  /** Of the entry. */
  type: string;
  refused: boolean;
  text: string;
  /** The lone phase or the batch that it is about. */
  run: { id: string; kind: 'phase' | 'batch'; template: string; lotId: string | null } | null;
  signature: Signature | null;
  /** Where the entry stands: `site`, or the run whose journal has it. */
  chain: string;
  seq: number;
}

export interface AuditFilter {
  actor?: string;
  area?: AuditArea;
  refused?: boolean;
  run?: string;
  /** Part of the text, the actor, the signer or the lot, in any case. */
  search?: string;
  /** Inclusive. */
  from?: string;
  /** Exclusive. */
  to?: string;
}

export interface ChainState {
  checkedAt: string;
  /** One sentence for each thing that was changed, removed or added. */
  faults: string[];
  runs: number;
  journalEntries: number;
  siteEntries: number;
  /** The site chain's last hash. Kept somewhere else, it is an anchor. */
  head: string;
}
