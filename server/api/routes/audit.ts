import type { Piscina } from 'piscina';
import { z } from 'zod';
import { LIMITS } from '../../../engine/limits.ts';
import type * as Tasks from '../../audit/worker.ts';
import { timestamp } from '../../clock.ts';
import { Failure } from '../../failure.ts';
import { AUDIT_AREAS, type AuditItem, type ChainState } from '../../protocol/index.ts';
import { startWorkers } from '../../workers.ts';
import { describing, page, signature } from '../answers.ts';
import { id, limit, name } from '../fields.ts';
import { file, ok, route, type Route } from '../route.ts';

let workers: Piscina | undefined;

/** There are two threads, so that the list need not wait for a check of the chains. Idle, they keep no process alive. */
function inWorker<Name extends keyof typeof Tasks>(
  task: Name,
  input: Parameters<(typeof Tasks)[Name]>[0],
): ReturnType<(typeof Tasks)[Name]> {
  workers ??= startWorkers('audit/worker', { name: 'list', minThreads: 0, maxThreads: 2 });
  return workers.run(input, { name: task }) as ReturnType<(typeof Tasks)[Name]>;
}

const text = z.string();
const time = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'must be a date, or a time with its zone, such as 2026-01-31T08:00:00Z',
  )
  .transform((given) => new Date(given).toISOString());

const filter = z.object({
  actor: name.optional(),
  area: z.enum(AUDIT_AREAS).optional(),
  refused: z.stringbool().optional(),
  run: id.optional(),
  search: name.optional(),
  from: time.optional(),
  to: time.optional(),
});

const item = describing<AuditItem>()(
  z.object({
    at: text,
    actor: text,
    area: z.enum(AUDIT_AREAS),
    type: text,
    refused: z.boolean(),
    text,
    run: z.object({ id: text, kind: z.enum(['phase', 'batch']), template: text, lotId: text.nullable() }).nullable(),
    signature: signature.nullable(),
    chain: text,
    seq: z.int(),
  }),
);

const chains = describing<ChainState>()(
  z.object({
    checkedAt: text,
    faults: z.array(text),
    runs: z.int(),
    journalEntries: z.int(),
    siteEntries: z.int(),
    head: text,
  }),
);

const CSV = 'text/csv; charset=utf-8';
const READING = { method: 'get', permission: 'audit' } as const;

export const AUDIT_ROUTES: Route[] = [
  route(
    {
      ...READING,
      path: '/audit',
      summary: 'What people and systems did or were refused, newest first',
      query: filter.extend({ after: name.optional(), limit }),
      answer: page(item),
    },
    async ({ settings: place, query }) => ok(await inWorker('list', { place, query })),
  ),
  route(
    { ...READING, path: '/audit.csv', summary: 'The audit trail as CSV', query: filter, answer: null, fileType: CSV },
    async ({ settings: place, query }) => {
      const csv = await inWorker('csv', { place, query });
      if (csv !== null) return file(csv, CSV, 'audit-trail.csv');
      throw new Failure(
        'limit-exceeded',
        `More items match than the limit of ${LIMITS.auditItemsPerExport} for an export. Choose a shorter time`,
      );
    },
  ),
  route(
    {
      ...READING,
      path: '/audit/chains',
      summary: 'Check the hash chains and the signatures in them',
      query: z.object({ anchor: name.trim().toLowerCase().optional() }),
      answer: chains,
    },
    async ({ site, settings: place, query: { anchor } }) => {
      const checkedAt = timestamp(site.clock);
      return ok({ checkedAt, ...(await inWorker('verify', { place, anchor })) } satisfies ChainState);
    },
  ),
];
