import { z } from 'zod';
import { describeApi } from '../openapi.ts';
import { ok, route, type Route } from '../route.ts';
import { ALARM_ROUTES } from './alarms.ts';
import { BATCH_ROUTES } from './batches.ts';
import { DOCUMENT_ROUTES } from './documents.ts';
import { DRAFT_ROUTES } from './drafts.ts';
import { HISTORY_ROUTES } from './history.ts';
import { INBOX_ROUTES } from './inbox.ts';
import { JOB_EVENT_ROUTES } from './job-events.ts';
import { JOB_ROUTES } from './jobs.ts';
import { PHASE_ROUTES } from './phases.ts';
import { SESSION_ROUTES } from './sessions.ts';

/** Every route below `/api/v1`. The server is mounted from this table, and described from it. */
export const ROUTES: readonly Route[] = [
  ...SESSION_ROUTES,
  ...DOCUMENT_ROUTES,
  ...DRAFT_ROUTES,
  ...PHASE_ROUTES,
  ...BATCH_ROUTES,
  ...JOB_ROUTES,
  ...JOB_EVENT_ROUTES,
  ...INBOX_ROUTES,
  ...ALARM_ROUTES,
  ...HISTORY_ROUTES,
  route(
    {
      method: 'get',
      path: '/openapi.json',
      summary: 'This description',
      permission: 'read',
      answer: z.looseObject({}),
    },
    () => ok(describeApi(ROUTES)),
  ),
];
