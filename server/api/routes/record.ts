import { z } from 'zod';
import { notFound } from '../../host/targets.ts';
import type { BatchRecord } from '../../protocol/index.ts';
import type { RecordTask } from '../../record/record-worker.ts';
import { startWorkers } from '../../workers.ts';
import { describing, scalar, signature } from '../answers.ts';
import { byId } from '../fields.ts';
import type { Reply } from '../problems.ts';
import { file, route, type Call, type Route } from '../route.ts';

const MEDIA_TYPES = { json: 'application/json', csv: 'text/csv', pdf: 'application/pdf' };

/** No thread runs until a record is asked for. Two, so that a long PDF does not keep a page waiting. */
const workers = startWorkers('record/record-worker', { minThreads: 0, maxThreads: 2, name: 'exportRecord' });

const text = z.string();
const time = z.iso.datetime();
const moment = z.object({ seq: z.int(), at: time, path: text });
const quantity = z.object({ value: scalar, unit: text.optional() });
const value = quantity.extend({ path: text, at: time, name: text });
const signedComment = z.object({ comment: text, signature }).nullable();

const batchRecord = describing<BatchRecord>()(
  z.object({
    id: text,
    lotId: text,
    recipe: text,
    demo: z.boolean(),
    disposition: text,
    decision: signedComment,
    exceptions: z.array(z.object({ seq: z.int(), kind: text, text, gap: z.unknown(), signOff: signedComment })),
    versions: z.array(z.object({ kind: text, name: text, version: z.int(), approved: z.boolean() })),
    parameters: z.array(value.extend({ actual: quantity.optional() })),
    outputs: z.array(value),
    elements: z.array(
      z.object({
        path: text,
        control: z.enum(['simulated', 'direct', 'edge']).optional(),
        state: text,
        startedAt: time,
        endedAt: time.nullable(),
      }),
    ),
    timeline: z.array(
      moment.extend({
        type: text,
        text,
        signature: signature.optional(),
        edge: z.object({ name: text, unit: text, at: time }).optional(),
      }),
    ),
    prompts: z.array(moment.extend({ text, answer: quantity.extend({ signature }).optional() })),
    results: z.array(moment.extend({ name: text, ...quantity.shape, actor: text, provenance: z.unknown() })),
    alarms: z.array(z.object({ id: text, kind: text, text, raisedAt: time })),
    journalHead: text,
    chainFaults: z.array(text),
  }),
);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

async function exportRecord(
  { site, settings, params }: Call<{ id: string }, unknown, unknown, unknown>,
  format: RecordTask['format'],
  timeZone?: string,
): Promise<Reply> {
  const { lotId } = await site.store.reads
    .selectFrom('runs')
    .select('lotId')
    .where((where) => where.and({ id: params.id, kind: 'batch' }))
    .executeTakeFirstOrThrow(() => notFound({ noun: 'batch', id: params.id }));
  const task: RecordTask = {
    place: settings,
    batch: params.id,
    nowMs: site.clock.now().wallMs,
    format,
    timeZone,
  };
  return file((await workers.run(task)) as Uint8Array, MEDIA_TYPES[format], `batch-record-${lotId}.${format}`);
}

const reading = { method: 'get', permission: 'read', params: byId } as const;

export const RECORD_ROUTES: Route[] = [
  route({ ...reading, path: '/batches/{id}/record', summary: "A batch's record", answer: batchRecord }, (call) =>
    exportRecord(call, 'json'),
  ),
  route(
    {
      ...reading,
      path: '/batches/{id}/record.csv',
      summary: "A batch's record, for a spreadsheet",
      answer: null,
      fileType: MEDIA_TYPES.csv,
    },
    (call) => exportRecord(call, 'csv'),
  ),
  route(
    {
      ...reading,
      path: '/batches/{id}/record.pdf',
      summary: "A batch's record, to print",
      query: z.object({ timeZone: text.refine(isTimeZone, 'is not a time zone, such as Europe/Berlin').optional() }),
      answer: null,
      fileType: MEDIA_TYPES.pdf,
    },
    (call) => exportRecord(call, 'pdf', call.query.timeZone),
  ),
];
