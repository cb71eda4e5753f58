import { expect, test } from 'vitest';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { PhaseState } from '../../../engine/documents/model.ts';
import { chartStatusOf, followedPath, isWithin, trailTo } from './element-status.ts';

function element(path: string, state: PhaseState, more: Partial<ElementStatus> = {}): ElementStatus {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const unstarted = { startedAt: null, endedAt: null, budget: null, parameters: {}, outputs: {} };
  return {
    name,
    path,
    state,
    description: '',
    level: 'Phase',
    template: name,
    unit: null,
    unitClass: null,
    children: [],
    ...unstarted,
    ...more,
  };
}

const TREE = [
  element('mix', 'Running', { children: [element('mix/fill', 'Running'), element('mix/stir', 'Idle')] }),
  element('mix-again', 'Idle'),
];

test('a path leads down by whole names', () => {
  expect(trailTo(TREE, 'mix/stir')?.map(({ name }) => name)).toEqual(['mix', 'stir']);
  expect(trailTo(TREE, '')).toEqual([]);
  expect(trailTo(TREE, 'mix/constructor')).toBeNull();
  expect([isWithin('mix/stir', 'mix'), isWithin('mix', 'mix'), isWithin('mix-again', 'mix')]).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  ['mix/fill', 'mix/fill'],
  ['mix/stir', 'mix'],
  ['mix-again', ''],
  [null, ''],
])('at %s the page follows "%s"', (current, followed) => {
  expect(followedPath({ children: TREE, current })).toBe(followed);
});

test('a step that was cut short stays active, and its time stands still', () => {
  const times = { startedAt: '2026-01-01T00:00:00Z', endedAt: '2026-01-01T00:00:30Z' };
  const children = [element('a', 'Complete'), element('b', 'Aborted', times), element('c', 'Idle')];
  expect(chartStatusOf(children, Date.parse('2026-02-01'))).toMatchObject({
    activeSteps: [{ name: 'b', elapsedSeconds: 30 }],
    completedSteps: ['a'],
  });
});
