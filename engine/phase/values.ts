/** Parameters on their way into a run's variables, and both them and outputs on their way out. */
import type { OutputSpec, ParameterSpec, Scalar } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { fromStored, showValue, toStored } from '../documents/scalar.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { bytesOf } from '../st/index.ts';
import { refuse, type Verdict } from '../verdict.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run.ts';

function bindParameter(spec: ParameterSpec, given: unknown): Verdict<Scalar> {
  const value = given ?? spec.default;
  if (value === undefined) return refuse('mismatch', 'it has no default, so it needs a value');
  const stored = toStored(spec.type, value);
  if (!stored.ok) return stored;
  const inUnit = (amount: unknown): string => (spec.unit ? `${showValue(amount)} ${spec.unit}` : showValue(amount));
  const asBound = (bound: number | string | undefined): Verdict<Scalar> =>
    toStored(spec.type === 'TIME' ? 'TIME' : 'REAL', bound);
  const [min, max] = [asBound(spec.minValue), asBound(spec.maxValue)];
  if (min.ok && stored.value < min.value)
    return refuse('mismatch', `${inUnit(value)} is below the minimum of ${inUnit(spec.minValue)}`);
  if (max.ok && stored.value > max.value)
    return refuse('mismatch', `${inUnit(value)} is above the maximum of ${inUnit(spec.maxValue)}`);
  return stored;
}

/** Each parameter's value in slot order, or a refusal that names every one that does not fit. */
export function bindParameters(specs: readonly ParameterSpec[], given: Record<string, unknown>): Verdict<Scalar[]> {
  const details: string[] = [];
  const names = specs.map(({ name }) => name);
  const declared = new Set(names.map((name) => name.toLowerCase()));
  const byName = new Map<string, unknown>();
  let unknown = 0;
  for (const name of Object.keys(given)) {
    const key = name.toLowerCase();
    if (declared.has(key)) {
      if (byName.has(key)) details.push(`Parameter "${name}" is given twice.`);
      byName.set(key, given[name]);
    } else if (++unknown <= LIMITS.unknownParameters) {
      const meant = nearest(name, names);
      details.push(`There is no parameter ${quote(name)}${meant ? `; did you mean "${meant}"?` : '.'}`);
    }
  }
  if (unknown > LIMITS.unknownParameters) details.push(`${unknown - LIMITS.unknownParameters} more are unknown.`);
  const values = specs.flatMap((spec) => {
    const bound = bindParameter(spec, byName.get(spec.name.toLowerCase()));
    if (!bound.ok) details.push(`Parameter "${spec.name}": ${bound.message}.`);
    return bound.ok ? [bound.value] : [];
  });
  if (bytesOf(values) > LIMITS.variablesBytes)
    details.push(
      `Together the parameters are over the limit of ${LIMITS.variablesBytes / 2 ** 20} MB for a run’s variables.`,
    );
  return details.length > 0 ? { ...refuse('mismatch', details.join(' ')), details } : { ok: true, value: values };
}

function assigned(specs: readonly OutputSpec[], run: Run, firstSlot: number): Record<string, Scalar> {
  return Object.fromEntries(
    specs.flatMap(({ name, type }, index) => {
      const value = run.variables[firstSlot + index];
      return value === undefined || typeof value === 'object' ? [] : [[name, fromStored(type, value)]];
    }),
  );
}

export function parameterValues(plan: Plan, run: Run): Record<string, Scalar> {
  return assigned(plan.parameters, run, 0);
}

export function assignedOutputs(plan: Plan, run: Run): Record<string, Scalar> {
  return assigned(plan.outputs, run, plan.parameters.length);
}
