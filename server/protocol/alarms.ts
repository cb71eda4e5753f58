import type { AlarmKind } from '../../engine/documents/model.ts';
import type { OfPhase } from './runs.ts';

/** The most urgent first. */
export const ALARM_PRIORITIES = ['high', 'medium', 'low'] as const;
export type AlarmPriority = (typeof ALARM_PRIORITIES)[number];

/**
 * `GET /alarms[?open=true][&phase=][&batch=]`, newest first. One is open until it is both cleared and acknowledged.
 * For an alarm of the site, `phase`, `template` and `plantUnit` are empty.
 */
export interface AlarmItem extends OfPhase {
  id: string;
  kind: AlarmKind;
  priority: AlarmPriority;
  text: string;
  raisedAt: string;
  clearedAt: string | null;
  acknowledgedAt: string | null;
  acknowledgedBy: string | null;
  /** Null once its time on the shelf is up. */
  shelved: { until: string; by: string; reason: string } | null;
}

/** Of the open alarms. Those on the shelf are counted in `shelved` alone. */
export interface AlarmSummary {
  open: number;
  unacknowledged: number;
  shelved: number;
  /** The most urgent few. */
  first: AlarmItem[];
  /** Changes whenever an open alarm does, so that a page knows when to fetch its list again. */
  revision: string;
}
