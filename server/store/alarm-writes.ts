/** The site's own alarms, and what operators do to any. Each of their acts enters the site chain in its transaction. */
import { randomUUID } from 'node:crypto';
import { OPEN } from '../records/alarms.ts';
import { appendToSiteChain } from './chain.ts';
import type { Database } from './schema.ts';
import type { Act } from './site-writes.ts';

function siteAlarmKey(key: string): string {
  return `site ${key}`;
}

/** It does nothing while one stands under the key. */
export async function raiseSiteAlarm(db: Database, key: string, text: string, raisedAt: string): Promise<void> {
  const runId = siteAlarmKey(key);
  const standing = db.selectFrom('alarms').select('id').where('runId', '=', runId).where('clearedAt', 'is', null);
  if (await standing.executeTakeFirst()) return;
  const id = randomUUID();
  await db
    .insertInto('alarms')
    .values({ id, runId, position: `${raisedAt}_${id}`, number: 0, kind: 'job-control', text, raisedAt })
    .execute();
}

export async function clearSiteAlarm(db: Database, key: string, clearedAt: string): Promise<void> {
  await db
    .updateTable('alarms')
    .set({ clearedAt })
    .where('runId', '=', siteAlarmKey(key))
    .where('clearedAt', 'is', null)
    .execute();
}

/** The first acknowledgement stands. Returns how many had none. */
export async function acknowledgeAlarms(db: Database, ids: string[], act: Act): Promise<number> {
  const rows = await db
    .updateTable('alarms')
    .set({ acknowledgedAt: act.at, acknowledgedBy: act.actor })
    .where('id', 'in', ids)
    .where('acknowledgedAt', 'is', null)
    .returning('id')
    .execute();
  const alarms = rows.map(({ id }) => id);
  const [alarm] = alarms;
  // One entry for them all, since every run's commit waits behind this transaction.
  if (alarms.length > 1) await appendToSiteChain(db, { ...act, type: 'alarms-acknowledged', alarms });
  else if (alarm) await appendToSiteChain(db, { ...act, type: 'alarm-acknowledged', alarm });
  return alarms.length;
}

/** False unless the alarm is open. Shelving it again replaces its time and reason. */
export async function shelveAlarm(
  db: Database,
  alarm: string,
  { until, reason }: { until: string; reason: string },
  act: Act,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('alarms')
    .set({ shelvedAt: act.at, shelvedUntil: until, shelvedBy: act.actor, shelveReason: reason })
    .where('id', '=', alarm)
    .where(OPEN)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return false;
  await appendToSiteChain(db, { ...act, type: 'alarm-shelved', alarm, until, reason });
  return true;
}

export async function unshelveAlarm(db: Database, alarm: string, act: Act): Promise<void> {
  const { numUpdatedRows } = await db
    .updateTable('alarms')
    .set({ shelvedAt: null, shelvedUntil: null, shelvedBy: null, shelveReason: null })
    .where('id', '=', alarm)
    .where('shelvedUntil', '>', act.at)
    .executeTakeFirst();
  if (numUpdatedRows > 0n) await appendToSiteChain(db, { ...act, type: 'alarm-unshelved', alarm });
}
