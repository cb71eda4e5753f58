import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { hostOf, stageOf } from '../phase/testing/drive.ts';
import { coverageOf, playScript } from './index.ts';

const PHASE = `
cmRoles: [t]
actionChart:
  initialStep: pick
  steps:
    - { name: pick }
    - name: hot
      subChart:
        initialStep: warm
        steps: [{ name: warm }, { name: boil }]
        transitions:
          - { from: warm, to: boil, conditionST: "READ('t.N') = 9" }
          - { from: warm, to: boil, conditionST: "READ('t.N') = 1", priority: -1 }
    - { name: cold }
    - { name: left }
    - { name: right }
    - { name: end }
    - { name: safe }
  transitions:
    - { from: pick, to: safe, conditionST: "READ('t.N') < 0", interlock: true, priority: -1 }
    - { from: hot, to: end }
    - { from: left, to: end }
    - { from: right, to: end }
  divergences:
    - name: which
      type: Selective
      from: pick
      branches: [{ to: hot, conditionST: "READ('t.N') = 1" }, { to: cold, conditionST: "READ('t.N') = 2" }]
    - { name: both, type: Simultaneous, from: cold, branches: [{ to: left }, { to: right }], convergeAt: end }
holdingChart:
  initialStep: pick
  steps: [{ name: pick }, { name: shut }]
  transitions: [{ from: pick, to: shut }]
`;

function partsAfter(reached: boolean, ...scripts: string[]) {
  const hosts = scripts.map((script) => {
    const host = hostOf(PHASE, { tags: { 't.N': 0 } });
    expect(playScript(host, parse(`[command: Start, ${script}]`))).toBeNull();
    return host;
  });
  return coverageOf(stageOf(PHASE).phase, hosts)
    .filter((part) => part.reached === reached)
    .map(({ chart, kind, path, title }) => `${chart} ${kind} ${path.join('.')}: ${title}`);
}

it('tells apart two transitions between the same steps, and two steps of one name', () => {
  expect(partsAfter(true, 'set: { t.N: 1 }')).toEqual([
    'actionChart step steps.0: pick',
    'actionChart branch divergences.0.branches.0: pick → hot',
    'actionChart step steps.1: hot',
    'actionChart transition transitions.1: hot → end',
    'actionChart step steps.1.subChart.steps.0: warm',
    'actionChart transition steps.1.subChart.transitions.1: warm → boil',
    'actionChart step steps.1.subChart.steps.1: boil',
    'actionChart step steps.5: end',
  ]);
});

it('adds runs together, with interlocks, Simultaneous branches and the other charts', () => {
  expect(partsAfter(false, 'set: { t.N: 1 }', 'set: { t.N: 2 }', 'set: { t.N: -1 }')).toEqual([
    'actionChart transition steps.1.subChart.transitions.0: warm → boil',
  ]);
});

it('counts the step that a forced transition leads to, but not the transition', () => {
  expect(partsAfter(true, 'mode: Manual, force: { from: pick, to: cold }')).toEqual([
    'actionChart step steps.0: pick',
    'actionChart step steps.2: cold',
  ]);
});
