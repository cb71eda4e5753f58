import { describe, expect, it } from 'vitest';
import { doing, Floor, inRow } from '../../engine/batch/testing/floor.ts';
import { exceptionsOf } from './exceptions.ts';

const UNIT = `
class: vessel
controlModules: [{ name: lt, tags: { HH: { type: BOOL } } }]
cmRoles: { level: lt }
services: [{ name: flush }]
simulation: {}`;

function start(phase: object | string) {
  const recipe = { procedure: inRow({ name: 'only', phase: 'phase' }) };
  const floor = new Floor({ 'Unit/tank': UNIT, 'PhaseTemplate/phase': phase, 'Recipe/recipe': recipe });
  const batch = floor.start('recipe', { unit: 'tank' });
  floor.pass(1);
  /** Each exception's kind, then the states and commands that came of it. */
  const story = () =>
    exceptionsOf(batch.journal).map(({ kind, followed }) =>
      [kind, ...followed.flatMap((entry) => entry.state ?? entry.command ?? [])].join(' '),
    );
  return { floor, batch, story };
}

function waiting(step: object = {}) {
  return { actionChart: { initialStep: 'work', steps: [{ name: 'work', actionST: 'WAIT(20);', ...step }] } };
}

function interlocked(actionST: string, onward = '') {
  return `
cmRoles: [level]
actionChart:
  initialStep: work
  steps: [{ name: work }, { name: done }, { name: isolate, actionST: "${actionST}" }]
  transitions:
    - { from: work, to: done, conditionST: work.T >= 60 }
    - { from: work, to: isolate, conditionST: "READ('level.HH')", interlock: true, priority: -1 }
    ${onward}`;
}

describe('one cause gives one exception', () => {
  it('has none for a batch that keeps to its recipe, and one for running it again', () => {
    const { floor, batch, story } = start(waiting());
    floor.pass(21);
    batch.ask({ kind: 'command', command: 'Hold' });
    batch.ask({ kind: 'answer', prompt: 1, value: 1 });
    expect([batch.status.state, story()]).toEqual(['Complete', []]);
    batch.command('Reset').command('Start');
    expect(story()).toEqual(['rerun']);
  });

  it.each([
    ['Hold', ['control-gap Held']],
    ['Fail', ['control-gap Aborted']],
    ['Extend', ['control-gap']],
    ['Count', ['control-gap']],
  ])('a gap with the verdict %s', (onControlGap, expected) => {
    const { floor, story } = start(waiting({ onControlGap }));
    floor.outage(600);
    expect(story()).toEqual(expected);
  });

  it("keeps an operator's Hold apart from the gap before it, and an Abort apart from that Hold", () => {
    const { floor, batch, story } = start(waiting({ onControlGap: 'Extend' }));
    floor.outage(600);
    floor.pass(1);
    batch.command('Hold').command('Restart').command('Hold').command('Abort');
    expect(story()).toEqual(['control-gap', 'hold Held Restart Running', 'hold Held Abort Aborted', 'abort Aborted']);
  });

  it.each([
    ["WAIT(2); COMMAND('Abort', 'High level');", 'interlock Abort Aborted'],
    ['WAIT(2);', 'interlock Held'],
  ])('an interlock that leads to %s', (action, expected) => {
    const { floor, story } = start(interlocked(action));
    floor.tags.set('tank/lt.HH', true);
    floor.pass(5);
    expect(story()).toEqual([expected]);
  });

  it('each trip of an interlock whose one alarm still stands', () => {
    const back = `- { from: isolate, to: work, conditionST: "NOT READ('level.HH')" }`;
    const { floor, batch, story } = start(interlocked('WAIT(1);', back));
    for (const high of [true, false, true, false]) {
      floor.tags.set('tank/lt.HH', high);
      floor.pass(3);
    }
    expect(story()).toEqual(['interlock', 'interlock']);
    expect(batch.journal.filter(({ type }) => type === 'alarm')).toHaveLength(1);
  });

  it('a timeout, and a fault', () => {
    const late = start(waiting({ timeoutSeconds: 5 }));
    late.floor.pass(6);
    const faulty = start(doing('zero := 0; x := 1 / zero;'));
    faulty.floor.pass(60);
    expect([late.story(), faulty.story()]).toEqual([['timeout Aborted'], ['fault Held']]);
  });

  it('a call that an outage cut off is part of the gap, and skipping it is not', () => {
    const { floor, batch, story } = start(doing("WAIT(2); CALL_SERVICE('tank', 'flush');"));
    floor.slow = true;
    floor.pass(2);
    floor.outage(600);
    batch.ask({ kind: 'command', command: 'Restart', resolve: 'Skip' });
    expect(story()).toEqual(['control-gap Held Restart Running', 'skipped-call']);
  });

  it('leaving Automatic, a moved step, and a refused answer and result', () => {
    const steps = [
      { name: 'ask', actionST: "x := PROMPT_VALUE('How much?', 0, 10, 'kg');" },
      { name: 'await', actionST: "ph := AWAIT_RESULT('ph', 0, 14);" },
    ];
    const { floor, batch, story } = start({ actionChart: inRow(...steps) });
    batch.ask({ kind: 'answer', prompt: 1, value: 11 });
    batch.ask({ kind: 'mode', mode: 'Manual' });
    batch.ask({ kind: 'move', to: 'await', reason: 'Weighed by hand' });
    batch.ask({ kind: 'mode', mode: 'Automatic' });
    floor.pass(1);
    batch.ask({ kind: 'result', name: 'ph', value: 15, provenance: null });
    batch.command('Stop');
    expect(story()).toEqual(['refused-answer', 'mode', 'forced-step', 'refused-result', 'stop Stopped']);
  });
});
