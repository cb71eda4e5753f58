import { expect, test } from 'vitest';
import type { AlarmItem, BatchSummary, PromptItem, RunSummary, UnitView } from '../../../server/protocol/index.ts';
import { needsOf, type PlantNow } from './needs.ts';

const AT = '2026-01-01T00:00:00.000Z';
const OF_PHASE = { phase: 'b1.mix', template: 'stir', plantUnit: 'mixer', batch: 'b1', lotId: 'A-1', path: 'mix' };
const RUN = { id: 'b1', lotId: 'A-1', unit: 'mixer', createdAt: AT, createdBy: 'operator', message: '' };
const PROGRESS = {
  path: 'mix',
  title: 'Mix',
  phasesDone: 0,
  phases: 2,
  units: ['mixer'],
  queued: false,
  awaitsAdvance: false,
  awaitedResults: [],
};
const BATCH: BatchSummary = { ...RUN, recipe: 'paint', recipeVersion: 1, state: 'Running', progress: PROGRESS };
const PROMPT: PromptItem = {
  ...OF_PHASE,
  id: 'p1',
  number: 1,
  form: 'acknowledge',
  text: 'Lid shut?',
  step: 'ask',
  askedAt: AT,
  needsCountersign: true,
};
const QUIET: PlantNow = {
  alarms: { open: 0, unacknowledged: 0, shelved: 0, first: [], revision: '' },
  units: [],
  batches: [],
  prompts: [],
};

function unitOf(name: string, owner: RunSummary): UnitView {
  return { name, class: 'tank', description: '', simulated: true, roles: {}, tags: [], fault: null, owner, queue: [] };
}

function texts(now: Partial<PlantNow>): string[] {
  return needsOf({ ...QUIET, ...now }).map(({ text }) => text);
}

test('a batch that runs or queues needs nobody', () => {
  expect(texts({ batches: [BATCH, { ...BATCH, progress: { ...PROGRESS, queued: true } }] })).toEqual([]);
});

test('a held batch is listed once, however many units it has, and before prompts and Advance', () => {
  const owner: RunSummary = { ...RUN, kind: 'batch', template: 'paint', templateVersion: 1, state: 'Held' };
  expect(
    texts({
      units: [unitOf('mixer', owner), unitOf('reactor', owner)],
      batches: [
        { ...BATCH, id: 'b2', progress: { ...PROGRESS, awaitsAdvance: true } },
        { ...BATCH, state: 'Held', message: 'Over budget' },
      ],
      prompts: [{ ...PROMPT, answered: { value: true, user: 'operator' } }],
    }),
  ).toEqual([
    'paint waits for Restart, Stop or Abort · Over budget',
    'Countersign the answer of operator: Lid shut?',
    'Mix waits for Advance',
  ]);
});

test('a flood of alarms leaves the prompts in view', () => {
  const first = ['a', 'b', 'c', 'd', 'e'].map((id): AlarmItem => ({
    ...OF_PHASE,
    id,
    text: id,
    kind: 'timeout',
    priority: 'high',
    raisedAt: AT,
    clearedAt: null,
    acknowledgedAt: null,
    acknowledgedBy: null,
    shelved: null,
  }));
  const alarms = { ...QUIET.alarms, open: 1_000, unacknowledged: 1_000, first };
  expect(texts({ alarms, prompts: [PROMPT] })).toEqual(['a', 'b', 'c', '997 more to acknowledge', 'Lid shut?']);
});

test('units that are out of reach for one cause are listed once', () => {
  const owner: RunSummary = { ...RUN, kind: 'batch', template: 'paint', templateVersion: 1, state: 'Running' };
  const real = (name: string, problem: string | null): UnitView => ({
    ...unitOf(name, owner),
    link: { endpoint: 'opc.tcp://plc', edge: 'line', problem, armed: null },
  });
  const units = [real('mixer', 'the runtime is silent'), real('store', null), real('dryer', 'the runtime is silent')];
  expect(needsOf({ ...QUIET, units })).toMatchObject([
    { unit: 'mixer and 1 more', text: 'The runtime is silent', href: '/batches/b1' },
  ]);
});
