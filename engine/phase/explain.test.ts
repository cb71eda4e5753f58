import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { LIMITS } from '../limits.ts';
import { playScript } from '../scenario/index.ts';
import { explainPhase } from './index.ts';
import { hostOf } from './testing/drive.ts';

function started(phase, setting = {}) {
  const host = hostOf(phase, setting);
  const play = (script) => expect(playScript(host, parse(script))).toBeNull();
  play('[command: Start]');
  return { host, play, explain: () => explainPhase(host.plan, host.run, host.plant) };
}

function guarded(condition, { step = '', more = '' } = {}) {
  return `${more}
actionChart:
  initialStep: fill
  steps: [{ name: fill, ${step} }, { name: done, actionST: "late := 1;" }]
  transitions: [{ from: fill, to: done, conditionST: ${JSON.stringify(condition)} }]`;
}

/** Each term as `text: holds [values]`. */
function termsOf([{ guards }]) {
  return guards[0].terms.map(
    ({ text, holds, values }) =>
      `${text}: ${holds} [${values.map((each) => `${each.text} = ${each.value}`).join(', ')}]`,
  );
}

it('reads every term, also those that a scan would not reach, and changes nothing', () => {
  const { host, play, explain } = started(
    guarded("READ('level.PV') >= target - 0.5 AND (fill.T > T#1m OR NOT READ('level.HH')) // full", {
      more: 'cmRoles: [level]\nparameters: [{ name: target, type: REAL, default: 60 }]',
    }),
    {
      unit: 'tank',
      units: {
        tank: `{ class: tank, simulation: {}, cmRoles: { level: lt }, controlModules: [{ name: lt, tags: {
          PV: { type: REAL, unit: '%', initial: 12.3456789 }, HH: { type: BOOL } } }] }`,
      },
    },
  );
  play('[advance: 5s]');
  const before = JSON.stringify(host.run);
  expect(termsOf(explain())).toEqual([
    "READ('level.PV') >= target - 0.5: false [READ('level.PV') = 12.3457 %, target = 60]",
    'fill.T > T#1m: false [fill.T = 5s]',
    "NOT READ('level.HH'): true [READ('level.HH') = FALSE]",
  ]);
  expect(explain()).toMatchObject([{ step: 'fill', guardsTried: true, guards: [{ to: 'done', holds: false }] }]);
  expect(JSON.stringify(host.run)).toBe(before);
});

it('names the term that cannot be evaluated, and still reads the others', () => {
  const { play, explain } = started(guarded("READ('a.X') AND READ('b.X') AND late > 0", { more: 'cmRoles: [a, b]' }), {
    tags: { 'a.X': false, 'b.X': true },
  });
  play('[unreachable: [a.X]]');
  expect(explain()[0].guards[0]).toMatchObject({
    holds: null,
    terms: [
      { holds: null, failure: expect.stringContaining('cannot read a.X'), values: [{ value: 'no value' }] },
      { holds: true },
      { holds: null, failure: 'undefined variable "late"' },
    ],
  });
});

it('shows what a function returns, and a variable once however often it is named', () => {
  const more = 'functionsST: "FUNCTION twice : INT VAR_INPUT n : INT; END_VAR twice := 2 * n; END_FUNCTION"';
  const { explain } = started(
    guarded("twice(2) > n * n OR grade = 'B'", { more, step: `actionST: "n := 3; grade := 'A';"` }),
  );
  expect(termsOf(explain())).toEqual([
    'twice(2) > n * n: false [twice(2) = 4, n = 3]',
    "grade = 'B': false [grade = 'A']",
  ]);
});

it('gives the whole condition for a plan that was stored without terms, and for one with too many', () => {
  const old = started(guarded('fill.T > 5 AND fill.X'));
  delete old.host.plan.program.terms;
  delete old.host.run.position.active[0].waitingSinceMs;
  expect(termsOf(old.explain())).toEqual(['fill.T > 5 AND fill.X: false []']);
  expect(old.explain()[0].since).toBeNull();

  const long = Array.from({ length: LIMITS.termsExplained + 1 }, (_, index) => `fill.T > ${index + 1}`).join(' OR ');
  expect(termsOf(started(guarded(long)).explain())).toEqual([`${long}: false []`]);
});

it('says since when a step has waited for what it waits for now, and which bound comes next', () => {
  const step = 'actionST: "WAIT(10);", holdAfterSeconds: 30, timeoutSeconds: 50';
  const { play, explain } = started(guarded('fill.T > 99', { step }));
  play('[advance: 4s]');
  expect(explain()).toMatchObject([
    { guardsTried: false, since: '2000-01-01T00:00:00.000Z', bound: { kind: 'hold', seconds: 30, spentSeconds: 4 } },
  ]);
  play('[advance: 26s, expect: { state: Held }, command: Restart, advance: 1s]');
  expect(explain()).toMatchObject([
    { guardsTried: true, since: '2000-01-01T00:00:10.000Z', bound: { kind: 'timeout', seconds: 50, spentSeconds: 31 } },
  ]);
  expect(started(guarded('fill.T > 99')).explain()[0].bound).toEqual({ kind: 'budget', seconds: 600, spentSeconds: 0 });
});

it('offers moves only when one would be taken, shows one that waits for the Restart, and ends with the chart', () => {
  const { host, play, explain } = started(guarded('fill.T > 99'));
  expect(explain()).toMatchObject([{ moves: [], movingTo: null }]);
  play('[command: Hold]');
  host.send({ kind: 'move', to: 'done', reason: 'Full by eye', actor: 'operator', signature: { user: 'operator' } });
  expect(explain()).toMatchObject([{ moves: ['fill', 'done'], movingTo: 'done' }]);
  play('[command: Stop]');
  expect(explain()).toEqual([]);
});

it('tells at Start that the holding chart cannot be armed at the edge, and only then', () => {
  const setting = { unit: 'tank', units: { tank: '{ class: tank, simulation: {} }' } };
  const holding = (actionST) => {
    const more = `holdingChart: { initialStep: shut, steps: [{ name: shut, actionST: "${actionST}" }] }`;
    const { host } = started(guarded('fill.T > 99', { more }), setting);
    return [host.status.edgeNotice, ...host.journal.filter(({ type }) => type === 'notice').map(({ text }) => text)];
  };
  const told = expect.stringMatching(/at the edge: it calls WAIT\..*no safe-state chart/);
  expect(holding('WAIT(1);')).toEqual([told, told]);
  expect(holding("MESSAGE('Held');")).toEqual([undefined]);
});

it('follows the transitional chart while one runs', () => {
  const more = `holdingChart: { initialStep: shut, steps: [{ name: shut }, { name: safe }],
    transitions: [{ from: shut, to: safe, conditionST: "shut.T >= 3 AND STEP_ACTIVE('fill')" }] }`;
  const { play, explain } = started(guarded('fill.T > 99', { more }));
  play('[command: Hold, advance: 1s]');
  expect(termsOf(explain())).toEqual([
    'shut.T >= 3: false [shut.T = 1s]',
    "STEP_ACTIVE('fill'): true [STEP_ACTIVE('fill') = TRUE]",
  ]);
});
