import { z } from 'zod';
import { ALARM_KINDS } from '../../../engine/documents/model.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure } from '../../failure.ts';
import { ALARM_PRIORITIES, type AlarmItem } from '../../protocol/index.ts';
import { listAlarms, unknownAlarms } from '../../records/alarms.ts';
import type { Site } from '../../site.ts';
import { describing, ofPhase, page } from '../answers.ts';
import { byId, id as phaseId, limit, name } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { actOf } from './submit.ts';

const time = z.iso.datetime();
const alarm = describing<AlarmItem>()(
  z.object({
    id: z.string(),
    ...ofPhase,
    kind: z.enum(ALARM_KINDS),
    priority: z.enum(ALARM_PRIORITIES),
    text: z.string(),
    raisedAt: time,
    clearedAt: time.nullable(),
    acknowledgedAt: time.nullable(),
    acknowledgedBy: z.string().nullable(),
    shelved: z.object({ until: time, by: z.string(), reason: z.string() }).nullable(),
  }),
);

const TO_ALARM = { method: 'post', permission: 'operate', params: byId, answer: alarm } as const;
const flag = z.stringbool().optional();

function noSuchAlarm(id: string): Failure {
  return new Failure('not-found', `There is no alarm ${id}`);
}

async function findAlarm({ store, clock }: Site, id: string): Promise<AlarmItem> {
  const [found] = (await listAlarms(store.reads, { id, limit: 1 }, clock.now().wallMs)).items;
  if (!found) throw noSuchAlarm(id);
  return found;
}

export const ALARM_ROUTES: Route[] = [
  route(
    {
      method: 'get',
      path: '/alarms',
      summary: 'Alarms, newest first',
      permission: 'read',
      query: z.object({
        phase: phaseId.optional(),
        batch: name.optional(),
        open: flag,
        shelved: flag,
        after: name.optional(),
        limit,
      }),
      answer: page(alarm),
    },
    async ({ site: { store, clock }, query }) => ok(await listAlarms(store.reads, query, clock.now().wallMs)),
  ),
  route(
    {
      method: 'post',
      path: '/alarms/acknowledge',
      summary: 'Acknowledge several alarms',
      permission: 'operate',
      // They are named, so that an alarm which comes while the request is on its way is not acknowledged unseen.
      body: z.strictObject({
        ids: z
          .array(name)
          .min(1, 'must name an alarm')
          .max(LIMITS.itemsPerPage, `is over the limit of ${LIMITS.itemsPerPage} alarms at once`),
      }),
      answer: z.object({ acknowledged: z.int() }),
    },
    async ({ site, principal, body: { ids } }) => {
      const [unknown] = await unknownAlarms(site.store.reads, ids);
      if (unknown) throw noSuchAlarm(unknown);
      return ok({ acknowledged: await site.store.write('acknowledgeAlarms', ids, actOf({ site, principal })) });
    },
  ),
  route(
    { ...TO_ALARM, path: '/alarms/{id}/acknowledge', summary: 'Acknowledge an alarm' },
    async ({ site, principal, params: { id } }) => {
      await site.store.write('acknowledgeAlarms', [id], actOf({ site, principal }));
      return ok(await findAlarm(site, id));
    },
  ),
  route(
    {
      ...TO_ALARM,
      path: '/alarms/{id}/shelve',
      summary: 'Keep an open alarm out of the banner for a time',
      body: z.strictObject({
        seconds: z
          .number()
          .min(1, 'must be at least 1')
          .max(LIMITS.shelveSeconds, `is over the limit of ${LIMITS.shelveSeconds} seconds on the shelf`),
        reason: z
          .string()
          .trim()
          .min(1, 'must say why the alarm is shelved')
          .max(LIMITS.nameCharacters, `is over the limit of ${LIMITS.nameCharacters} characters`),
      }),
    },
    async ({ site, principal, params: { id }, body: { seconds, reason } }) => {
      const act = actOf({ site, principal });
      const until = new Date(Date.parse(act.at) + seconds * 1_000).toISOString();
      const wasOpen = await site.store.write('shelveAlarm', id, { until, reason }, act);
      const found = await findAlarm(site, id);
      if (wasOpen) return ok(found);
      throw new Failure('alarm-closed', 'This alarm is back to normal and acknowledged, so there is nothing to shelve');
    },
  ),
  route(
    { ...TO_ALARM, path: '/alarms/{id}/unshelve', summary: 'Take an alarm off the shelf before its time' },
    async ({ site, principal, params: { id } }) => {
      await site.store.write('unshelveAlarm', id, actOf({ site, principal }));
      return ok(await findAlarm(site, id));
    },
  ),
];
