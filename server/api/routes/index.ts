import { z } from 'zod';
import { describeApi } from '../openapi.ts';
import { ok, route, type Route } from '../route.ts';
import { ALARM_ROUTES } from './alarms.ts';
import { BATCH_ROUTES } from './batches.ts';
import { DOCUMENT_ROUTES } from './documents.ts';
import { DRAFT_ROUTES } from './drafts.ts';
import { EQUIPMENT_ROUTES } from './equipment.ts';
import { HISTORY_ROUTES } from './history.ts';
import { INBOX_ROUTES } from './inbox.ts';
import { JOB_EVENT_ROUTES } from './job-events.ts';
import { JOB_ROUTES } from './jobs.ts';
import { PHASE_ROUTES } from './phases.ts';
import { ADMIN_ROUTES } from './admin.ts';
import { AUDIT_ROUTES } from './audit.ts';
import { CHANGE_ROUTES } from './change.ts';
import { RECORD_ROUTES } from './record.ts';
import { REVIEW_ROUTES } from './review.ts';
import { SESSION_ROUTES } from './sessions.ts';

/** Every route below `/api/v1`. The server is mounted from this table, and described from it. */
export const ROUTES: readonly Route[] = [
  ...SESSION_ROUTES,
  ...DOCUMENT_ROUTES,
  ...DRAFT_ROUTES,
  ...EQUIPMENT_ROUTES,
  ...PHASE_ROUTES,
  ...BATCH_ROUTES,
  ...JOB_ROUTES,
  ...JOB_EVENT_ROUTES,
  ...INBOX_ROUTES,
  ...ALARM_ROUTES,
  ...HISTORY_ROUTES,
  ...ADMIN_ROUTES,
  ...AUDIT_ROUTES,
  ...CHANGE_ROUTES,
  ...RECORD_ROUTES,
  ...REVIEW_ROUTES,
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
