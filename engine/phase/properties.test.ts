import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { GAP_VERDICTS, MODES, STATE_COMMANDS } from '../documents/model.ts';
import { nestedCharts, structuredCharts } from '../edit/testing/charts.ts';
import { perform } from '../scenario/index.ts';
import { hostOf } from './testing/drive.ts';

const settings = { seed: 20_260_101, numRuns: 100 };

const stepTraits = fc.record({
  actionST: fc.constantFrom(
    '',
    "MESSAGE('m'); WAIT(1.5);",
    "WRITE('t.OUT', TRUE); WAIT(0.3); WRITE('t.OUT', FALSE);",
    "PROMPT('Go?');",
    "CALL_SERVICE('skid', 'flush');",
    "WHILE NOT READ('t.A') DO WAIT(1); END_WHILE;",
    "COMMAND('Pause');",
  ),
  waitForAction: fc.boolean(),
  pausePoint: fc.boolean(),
  continuous: fc.boolean(),
  onControlGap: fc.constantFrom(...GAP_VERDICTS, 'Extend', 'Count'),
  holdAfterSeconds: fc.constantFrom(undefined, undefined, 4),
});

const verbs = fc.oneof(
  fc.record({
    command: fc.constantFrom(...STATE_COMMANDS, 'Advance', 'Restart', 'Resume'),
    resolve: fc.constant('Retry'),
  }),
  fc.record({ advance: fc.constantFrom(0.1, 1, 3) }),
  fc.record({
    set: fc.record({ 't.A': fc.boolean(), 't.B': fc.boolean(), 't.HH': fc.constantFrom(false, false, true) }),
  }),
  fc.constantFrom(
    { answer: true },
    { outage: 5 },
    { outage: 90 },
    { unreachable: ['t.A', 't.OUT'] },
    { reachable: ['t.A', 't.OUT'] },
  ),
  fc.record({ mode: fc.constantFrom(...MODES, 'Automatic') }),
);

/** The generated chart's shape, with actions and conditions that run. */
function phaseOf(chart, traits, conditions) {
  const condition = (index) => conditions[index % conditions.length];
  const sideChart = (actionST) => ({ initialStep: 's', steps: [{ name: 's', actionST }] });
  return stringify({
    cmRoles: ['t'],
    holdingChart: sideChart("WRITE('t.OUT', FALSE);"),
    restartingChart: sideChart('WAIT(0.5);'),
    actionChart: {
      initialStep: chart.initialStep,
      steps: chart.steps.map(({ name }, index) => ({ name, ...traits[index % traits.length] })),
      transitions: chart.transitions?.map((link, index) => ({
        ...link,
        conditionST: link.interlock ? "READ('t.HH')" : condition(index),
      })),
      divergences: chart.divergences?.map(({ branches, ...bar }) => ({
        ...bar,
        conditionST: undefined,
        branches: branches.map(({ to }, index) =>
          bar.type === 'Selective' ? { to, conditionST: condition(index) } : { to },
        ),
      })),
    },
  });
}

it('any nest of divergences with true guards completes, entering no step twice', () => {
  fc.assert(
    fc.property(nestedCharts, (chart) => {
      const host = hostOf(phaseOf(chart, [{}], ['TRUE']));
      perform(host, { command: 'Start' });
      const entered = host.journal.flatMap((entry) => (entry.type === 'step' ? [entry.step] : []));
      expect(host.run.state).toBe('Complete');
      expect(new Set(entered).size).toBe(entered.length);
    }),
    settings,
  );
});

it('whatever is done to any chart, what is stored is enough to give the same record', () => {
  const setting = {
    tags: { 't.A': true, 't.B': false, 't.HH': false },
    services: { 'skid/flush': { after: 2 } },
  };
  const traitLists = fc.array(stepTraits, { minLength: 1, maxLength: 5 });
  const scripts = fc.array(verbs, { minLength: 15, maxLength: 40 });
  fc.assert(
    fc.property(structuredCharts, traitLists, scripts, fc.constantFrom(0, 0.4), (chart, traits, script, writeDelay) => {
      const phase = phaseOf(chart, traits, ["READ('t.A')", 'TRUE', "READ('t.B')"]);
      const [direct, stored] = [false, true].map((throughJson) => {
        const host = hostOf(phase, { ...setting, writeDelay }, { throughJson });
        for (const verb of [{ command: 'Start' }, ...script]) {
          perform(host, verb);
          const active = host.run.position.active.map(({ id }) => id);
          expect(new Set(active).size).toBe(active.length);
        }
        return { journal: host.journal, status: host.status };
      });
      expect(stored).toEqual(direct);
    }),
    settings,
  );
});
