/** Values on their way down from the recipe, and across from an earlier phase. A `TIME` is in seconds. */
import type { ParameterSpec, Scalar } from '../documents/model.ts';
import { fromStored, showValue } from '../documents/scalar.ts';
import { bindParameters } from '../phase/index.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { elementAt, titleOf } from './elements.ts';
import type { BatchPlan, PlanElement, Source } from './plan.ts';

export type Values = Record<string, Scalar>;

/** What is known of the elements before the one that is being bound. */
export type Earlier = (index: number) => { parameters: Values; end?: { outputs?: Values } } | undefined;

export function bindValues(specs: readonly ParameterSpec[], given: Record<string, unknown>): Verdict<Values> {
  const bound = bindParameters(specs, given);
  if (!bound.ok) return bound;
  const entries = specs.map(({ name, type }, slot) => [name, fromStored(type, bound.value[slot] ?? 0)] as const);
  return { ok: true, value: Object.fromEntries(entries) };
}

/** As it follows a sentence in the journal. */
export function withValues(values: Values): string {
  const listed = Object.entries(values).map(([name, value]) => `${name} = ${showValue(value)}`);
  return listed.length > 0 ? ` with ${listed.join(', ')}` : '';
}

function valueOf(source: Source, earlier: Earlier): Scalar | undefined {
  if ('value' in source) return source.value;
  const record = earlier(source.element);
  const [values = {}, name] =
    'output' in source ? [record?.end?.outputs, source.output] : [record?.parameters, source.parameter];
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

function knownValues({ bindings }: PlanElement, earlier: Earlier): Values {
  return Object.fromEntries(
    bindings.flatMap(({ parameter, source }) => {
      const value = valueOf(source, earlier);
      return value === undefined ? [] : [[parameter, value]];
    }),
  );
}

/** The element's values as it starts. An output that was never assigned is a refusal, and never the default. */
export function bindElement(plan: BatchPlan, element: PlanElement, earlier: Earlier): Verdict<Values> {
  const unassigned = element.bindings.flatMap(({ parameter, source }) =>
    'output' in source && valueOf(source, earlier) === undefined
      ? `Parameter "${parameter}" takes the output "${source.output}" of ${titleOf(elementAt(plan, source.element))}, which was never assigned.`
      : [],
  );
  if (unassigned.length > 0) return refuse('mismatch', unassigned.join(' '));
  return bindValues(element.parameters, knownValues(element, earlier));
}

/** Every value below the recipe that is known before anything runs, and does not fit. */
export function foreseenMismatches(plan: BatchPlan, recipe: Values): string[] {
  const foreseen = [{ parameters: recipe }];
  return plan.elements.slice(1).flatMap((element) => {
    const known = knownValues(element, (index) => foreseen[index]);
    const bound = new Set(element.bindings.map(({ parameter }) => parameter));
    const specs = element.parameters.filter(({ name }) => !bound.has(name) || Object.hasOwn(known, name));
    const values = bindValues(specs, known);
    foreseen.push({ parameters: values.ok ? values.value : {} });
    return values.ok ? [] : (values.details ?? []).map((detail) => `In ${titleOf(element)}: ${detail}`);
  });
}
