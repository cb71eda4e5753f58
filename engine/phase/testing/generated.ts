/** Generated phases, and what may be done to them. */
import fc from 'fast-check';
import { stringify } from 'yaml';
import { GAP_VERDICTS, MODES, STATE_COMMANDS } from '../../documents/model.ts';

export const stepTraits = fc.record({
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

export const verbs = fc.oneof(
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
export function phaseOf(chart, traits, conditions) {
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
