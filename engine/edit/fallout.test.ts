import { expect, test } from 'vitest';
import { admitted, admittedPhase, document, phase } from '../admission/testing/documents.ts';
import { falloutIn } from './fallout.ts';

const weigh = (declared: string): string =>
  phase(`${declared}\nactionChart: { initialStep: a, steps: [{ name: a }] }`, 'weigh');
const [OUTPUT, PARAMETER] = [
  'outputs: [{ name: mass, type: REAL }]',
  'parameters: [{ name: tare, type: REAL, default: 0 }]',
];
const known = admitted(
  weigh(`${OUTPUT}\n${PARAMETER}`),
  document('OperationTemplate', 'charge', 'chart: { initialStep: a, steps: [{ name: a, templateRef: weigh }] }'),
  document(
    'UnitProcedureTemplate',
    'make',
    `
    chart:
      initialStep: first
      steps:
        - { name: first, templateRef: charge }
        - { name: again, templateRef: { kind: PhaseTemplate, name: weigh }, parameters: { tare: { from: first/a.mass } } }
      transitions: [{ from: first, to: again }]`,
  ),
);

test.each([
  [`${OUTPUT}\n${PARAMETER}\ndescription: Harmless`, []],
  [PARAMETER, ['make']],
  [`${OUTPUT}\nparameters: [{ name: tare, type: REAL }]`, ['charge']],
])('a draft with %j breaks %j', (declared, broken) => {
  const fallout = falloutIn(known, 'PhaseTemplate', 'weigh')(admittedPhase(weigh(declared)));
  expect(fallout.map((each) => each.document.metadata.name)).toEqual(broken);
});
