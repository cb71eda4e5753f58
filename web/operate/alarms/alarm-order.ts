import type { AlarmItem } from '../../../server/protocol/index.ts';

const RANK = { high: 0, medium: 1, low: 2 };

/** Unacknowledged first, then by priority, then newest first. */
export function byUrgency(alarms: readonly AlarmItem[]): AlarmItem[] {
  const seen = (alarm: AlarmItem): number => Number(alarm.acknowledgedAt !== null);
  return alarms.toSorted(
    (one, other) =>
      seen(one) - seen(other) ||
      RANK[one.priority] - RANK[other.priority] ||
      Date.parse(other.raisedAt) - Date.parse(one.raisedAt),
  );
}
