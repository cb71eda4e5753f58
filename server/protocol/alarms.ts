import type { AlarmKind } from '../../engine/documents/model.ts';
import type { OfPhase } from './runs.ts';

export type AlarmPriority = 'high' | 'medium' | 'low';

/** `GET /alarms[?open=true][&phase=][&batch=]`, newest first. One is open until it is both cleared and acknowledged. */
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
}
