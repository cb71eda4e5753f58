import { ALARM_PRIORITIES, type AlarmItem } from '../../../server/protocol/index.ts';

/** Unacknowledged first, then by priority. Equals stay as the server lists them, newest first. */
export function byUrgency(alarms: readonly AlarmItem[]): AlarmItem[] {
  const seen = (alarm: AlarmItem): number => Number(alarm.acknowledgedAt !== null);
  const rank = (alarm: AlarmItem): number => ALARM_PRIORITIES.indexOf(alarm.priority);
  return alarms.toSorted((one, other) => seen(one) - seen(other) || rank(one) - rank(other));
}
