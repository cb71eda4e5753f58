/** Parameters on their way into a run's variables, and both them and outputs on their way out. */
import type { OutputSpec, ParameterSpec, Scalar } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { fromStored, showValue, toStored } from '../documents/scalar.ts';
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
  for (const [name, value] of Object.entries(given)) {
    const key = name.toLowerCase();
    const meant = declared.has(key) ? undefined : nearest(name, names);
    if (!declared.has(key))
      details.push(`There is no parameter "${name}"${meant ? `; did you mean "${meant}"?` : '.'}`);
    else if (byName.has(key)) details.push(`Parameter "${name}" is given twice.`);
    byName.set(key, value);
  }
  const values = specs.flatMap((spec) => {
    const bound = bindParameter(spec, byName.get(spec.name.toLowerCase()));
    if (!bound.ok) details.push(`Parameter "${spec.name}": ${bound.message}.`);
    return bound.ok ? [bound.value] : [];
  });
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
