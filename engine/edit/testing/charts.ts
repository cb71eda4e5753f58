/** Generated charts, for properties of the layout and of edits. */
import fc from 'fast-check';
import type { Chart, ChartDivergence, ChartStep, ChartTransition } from '../../documents/model.ts';

type Decoration = Omit<ChartStep, 'name'>;

/** A part of a chart with one way in and one way out. */
type Block =
  | { form: 'step' | 'self-loop' | 'interlocked'; step: Decoration }
  | { form: 'sequence'; parts: Block[] }
  | { form: 'loop'; body: Block }
  | { form: 'Simultaneous' | 'Selective' | 'transitions'; branches: (Block | null)[] };

const words = fc.constantFrom(
  'Fill',
  'Bring the jacket to temperature and wait for the product to follow it closely',
  '反応槽を設定温度まで加熱して安定するまで待つ',
  'W'.repeat(70),
);

const condition = fc.constantFrom(
  undefined,
  'TRUE',
  "READ('level.PV') >= 50",
  "READ('level.PV') >= 50 AND READ('jacket.PV') >= 39\n  AND NOT READ('level.HH') AND READ('agitator.SPEED') > 10",
  "'液面が上限に達しました。確認してください。' <> ''",
);

const decoration: fc.Arbitrary<Decoration> = fc.record(
  {
    description: words,
    actionST: fc.constantFrom("MESSAGE('here');", 'WAIT(1);\nWAIT(2);\nWAIT(3);\nWAIT(4);'),
    waitForAction: fc.boolean(),
    timeoutSeconds: fc.constantFrom(30, 90_061),
    holdAfterSeconds: fc.constant(600),
    onControlGap: fc.constantFrom('Fail' as const, 'Extend' as const),
    continuous: fc.boolean(),
    pausePoint: fc.boolean(),
  },
  { requiredKeys: [] },
);

function blocks(forms: ('step' | 'self-loop' | 'interlocked')[], loops: boolean): fc.Arbitrary<Block> {
  return fc.letrec<{ block: Block }>((tie) => ({
    block: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.record({ form: fc.constantFrom(...forms), step: decoration }),
      fc.record({ form: fc.constant('sequence'), parts: fc.array(tie('block'), { minLength: 2, maxLength: 4 }) }),
      fc.record({
        form: fc.constantFrom('Simultaneous', 'Selective', 'transitions'),
        branches: fc.array(fc.option(tie('block')), { minLength: 2, maxLength: 3 }),
      }),
      ...(loops ? [fc.record({ form: fc.constant('loop' as const), body: tie('block') })] : []),
    ),
  })).block;
}

/** Builds from the end backward, so a divergence that ends a branch shares its `convergeAt` with the one round it. */
function chartOf(root: Block, conditions: (string | undefined)[]): Chart {
  const steps: ChartStep[] = [{ name: 'end' }];
  const transitions: ChartTransition[] = [];
  const divergences: ChartDivergence[] = [];
  let drawn = 0;
  const guard = () => ({ conditionST: conditions[drawn++ % conditions.length] });
  const addStep = (look: Decoration = {}): string => {
    const name = `s${steps.length}`;
    steps.push({ name, ...look });
    return name;
  };
  const build = (block: Block | null, next: string): string => {
    if (!block) return next;
    if (block.form === 'sequence') return block.parts.reduceRight((to, part) => build(part, to), next);
    const from = addStep('step' in block ? block.step : {});
    if ('branches' in block) {
      const heads = block.branches.map((branch) => build(branch, next));
      const shared = { name: `d${from}`, from, convergeAt: next };
      if (block.form === 'transitions') transitions.push(...heads.map((to) => ({ from, to, ...guard() })));
      else if (block.form === 'Selective') {
        divergences.push({ ...shared, type: block.form, branches: heads.map((to) => ({ to, ...guard() })) });
      } else divergences.push({ ...shared, type: block.form, ...guard(), branches: heads.map((to) => ({ to })) });
      return from;
    }
    transitions.push({ from, to: next, ...guard() });
    const first = block.form === 'loop' ? build(block.body, from) : from;
    if (block.form === 'loop' || block.form === 'self-loop') transitions.push({ from, to: first, ...guard() });
    if (block.form === 'interlocked') {
      transitions.push({ from, to: 'safe', conditionST: guard().conditionST ?? 'TRUE', interlock: true, priority: -1 });
    }
    return first;
  };
  const initialStep = build(root, 'end');
  if (transitions.some((transition) => transition.interlock)) steps.push({ name: 'safe' });
  return { initialStep, steps: steps.reverse(), transitions, divergences };
}

function chartsOf(block: fc.Arbitrary<Block>): fc.Arbitrary<Chart> {
  return fc.tuple(block, fc.array(condition, { minLength: 1 })).map(([root, conditions]) => chartOf(root, conditions));
}

/** Sequences and divergences of both types, nested, with empty branches and shared convergences. */
export const nestedCharts = chartsOf(blocks(['step'], false));

/** The same with loops back, self-loops and interlocks to one safe step. Their structure is admitted. */
export const structuredCharts = chartsOf(blocks(['step', 'step', 'self-loop', 'interlocked'], true));

/** Anything of the type `Chart`: names dangle and repeat, steps are unreachable, links go anywhere. */
export const draftCharts: fc.Arbitrary<Chart> = fc.integer({ min: 1, max: 14 }).chain((count) => {
  const name = fc.constantFrom(...['__proto__', '', 'a>b', 'a#2', ...'abcdefghij'.split('')].slice(-count));
  const priority = fc.integer({ min: -1, max: 1 });
  return fc.record({
    initialStep: name,
    steps: fc.array(
      fc.tuple(name, decoration).map(([stepName, look]) => ({ name: stepName, ...look })),
      { maxLength: 16, size: 'max' },
    ),
    transitions: fc.array(
      fc.record(
        { from: name, to: name, conditionST: condition, description: words, priority, interlock: fc.boolean() },
        { requiredKeys: ['from', 'to'] },
      ),
      { maxLength: 24, size: 'max' },
    ),
    divergences: fc.array(
      fc.record(
        {
          name,
          type: fc.constantFrom('Simultaneous' as const, 'Selective' as const),
          from: name,
          branches: fc.array(fc.record({ to: name, conditionST: condition }), { maxLength: 4 }),
          convergeAt: name,
        },
        { requiredKeys: ['name', 'type', 'from', 'branches'] },
      ),
      { maxLength: 4 },
    ),
  });
});

/** A long phase of at least `stepCount` steps, with every form in it again and again. */
export function longChart(stepCount: number): Chart {
  const step: Block = { form: 'step', step: { actionST: "MESSAGE('here');", timeoutSeconds: 60 } };
  const sevenSteps: Block[] = [
    { form: 'Simultaneous', branches: [step, { form: 'interlocked', step: {} }] },
    { form: 'loop', body: step },
    { form: 'Selective', branches: [step, null] },
  ];
  const parts = Array.from({ length: Math.ceil(stepCount / 7) }, () => sevenSteps).flat();
  return chartOf({ form: 'sequence', parts }, ["READ('level.PV') >= 50"]);
}
