import { expect, test } from 'vitest';
import type { JournalItem } from '../../../server/protocol/index.ts';
import { timelineOf } from './timeline.ts';

const at = (second: number) => ({ seq: second, at: new Date(second * 1_000).toISOString(), text: '', hash: '' });
const step = (second: number, name: string, path?: string): JournalItem => ({
  ...at(second),
  type: 'step',
  step: name,
  chart: 'actionChart',
  path,
});

test('a phase is marked by its steps and gaps, and a late refusal does not lengthen it', () => {
  const timeline = timelineOf([
    { ...at(0), type: 'created', parameters: {}, actor: 'operator' },
    step(10, 'open'),
    { ...at(20), type: 'unscanned', seconds: 4 },
    step(30, 'shut'),
    { ...at(900), type: 'refusal', request: 'command', actor: 'operator' },
  ]);
  expect(timeline).toEqual({
    fromMs: 10_000,
    toMs: 30_000,
    marks: [
      { atMs: 10_000, label: 'open' },
      { atMs: 30_000, label: 'shut' },
    ],
    gaps: [{ fromMs: 16_000, toMs: 20_000, label: 'Not scanned' }],
  });
});

test('a batch is marked by its phases', () => {
  const journal = [step(1, 'open', 'mix/charge'), step(2, 'shut', 'mix/charge'), step(3, 'warm', 'react/heat')];
  expect(timelineOf(journal)?.marks.map(({ label }) => label)).toEqual(['charge', 'heat']);
});

test('a step of a local hold is not marked at the time that it joined the journal', () => {
  const edge = { name: 'line', unit: 'tank', at: at(15).at };
  const joined: JournalItem = { ...at(40), type: 'step', step: 'shut', chart: 'holdingChart', edge };
  expect(timelineOf([step(10, 'open'), joined])?.marks).toEqual([{ atMs: 10_000, label: 'open' }]);
});
