/** A restarting chart serves every step, so what it always writes must suit them all. */
import { dominance } from '../chart/structure-dominance.ts';
import { spread } from '../chart/structure-graph.ts';
import type { ParameterSpec } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { quote } from '../documents/spelling.ts';
import type { BuiltinUse } from '../st/index.ts';
import type { CheckedSt } from './check-st.ts';
import { type Exit, type Level, type OutlineChart, type OutlineStep, stepNamed } from './outline.ts';
import type { Review } from './review.ts';

const END = -1;

export function warnPosture(
  restarting: OutlineChart,
  action: OutlineChart,
  parameters: readonly ParameterSpec[],
  st: CheckedSt,
  review: Review,
): void {
  const parameterNames = new Set(parameters.map(({ name }) => name.toLowerCase()));
  /** Only constants and parameters can be compared: a variable may well hold the value that is being restored. */
  const postureOf = ({
    builtin,
    constants: [tag, constant],
    texts: [, text = ''],
  }: BuiltinUse): [tag: string, value: string] | [] => {
    if (builtin !== 'WRITE' || typeof tag !== 'string') return [];
    if (constant !== undefined) return [tag, showValue(constant)];
    return parameterNames.has(text) ? [tag, text] : [];
  };
  /** By tag, then by value: the first step that writes it. */
  const written = new Map<string, Map<string, OutlineStep>>();
  for (const step of action.steps) {
    for (const [tag, value] of st.uses(step.action).map(postureOf)) {
      if (tag === undefined || value === undefined) continue;
      const values = written.get(tag) ?? new Map<string, OutlineStep>();
      if (!values.has(value)) written.set(tag, values.set(value, step));
    }
  }
  for (const { action: piece } of stepsAlwaysRun(restarting.root, st)) {
    for (const use of st.facts(piece)?.uses ?? []) {
      const [tag, value] = postureOf(use);
      if (!piece || tag === undefined || use.conditional || use.underStepActive) continue;
      const conflict = [...(written.get(tag) ?? [])].find(([other]) => other !== value);
      if (!conflict) continue;
      written.delete(tag);
      const [other, { spec }] = conflict;
      review.report({
        code: 'restart-posture',
        message: `Every Restart writes ${value} to ${quote(tag)}, even in the step ${quote(spec.name)}, which writes ${other}`,
        hint: "Write it only for the steps that need it: IF STEP_ACTIVE('step') THEN … END_IF.",
        path: piece.path,
        span: use.span,
      });
    }
  }
}

/** The steps that every run of a chart passes, leaving out those behind a `STEP_ACTIVE` guard. */
function stepsAlwaysRun(level: Level, st: CheckedSt): OutlineStep[] {
  const initial = stepNamed(level, level.chart.initialStep);
  if (!initial) return [];
  const byId = new Map(level.steps.map((step) => [step.id, step]));
  const flow = (id: number): Exit[] => byId.get(id)?.exits.filter(({ interlock }) => !interlock) ?? [];
  const ids = (exits: Exit[]): number[] => exits.flatMap(({ targets }) => targets.map(({ id }) => id));
  const order = dominance(initial.id, (id) => (id !== END && flow(id).length === 0 ? [END] : ids(flow(id))));
  const onEveryPath = [...byId.keys()].filter((id) => id === initial.id || order.dominates(id, END));
  const always = spread(onEveryPath, (id) => (flow(id).length === 1 ? ids(flow(id)) : []));
  const asksWhere = ({ condition }: Exit): boolean =>
    st.uses(condition).some(({ builtin }) => builtin === 'STEP_ACTIVE');
  // Where a step has several ways on, the choice is already accounted for, and what follows them all is always run.
  const unasked = spread([initial.id], (id) =>
    flow(id).length === 1 && flow(id).some(asksWhere) ? [] : ids(flow(id)),
  );
  return level.steps
    .filter(({ id }) => always.has(id) && unasked.has(id))
    .flatMap((step) => [step, ...(step.subChart ? stepsAlwaysRun(step.subChart, st) : [])]);
}
