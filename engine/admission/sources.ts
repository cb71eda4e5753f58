/** What `{ from: … }` can name: a parameter of the same document, or an output of an earlier phase below it. */
import { stepsAlong } from '../documents/levels.ts';
import type { ChartStep, Composite, Document, FieldPath, OutputSpec, ScalarType } from '../documents/model.ts';
import { INTEGER_RANGES } from '../documents/scalar.ts';
import { LIMITS } from '../limits.ts';
import { Catalogue } from './catalogue.ts';
import { branchOf, type Child, childAt, elementCounter, ownSteps } from './element-tree.ts';

export interface ValueSource {
  from: string;
  type: ScalarType;
  unit?: string;
}

/** No step above the phase, parameter or output has a dot or a slash in its name. */
export function readFrom(from: string): { steps: string[]; name: string } {
  const dot = from.lastIndexOf('.');
  return dot < 0
    ? { steps: [], name: from.trim() }
    : { steps: from.slice(0, dot).trim().split('/'), name: from.slice(dot + 1).trim() };
}

const indexes = new WeakMap<readonly OutputSpec[], Map<string, OutputSpec>>();

/** Variables ignore letter case, here as in ST. */
export function variableNamed<Spec extends OutputSpec>(
  specs: readonly Spec[] | undefined,
  name: string,
): Spec | undefined {
  if (!specs) return undefined;
  const index = indexes.get(specs) ?? new Map(specs.map((spec) => [spec.name.toLowerCase(), spec]));
  indexes.set(specs, index);
  return index.get(name.toLowerCase()) as Spec | undefined;
}

/** A whole number widens to a real. Whether it fits a narrower whole type is known only with its value. */
export function typeFits(source: ScalarType, target: ScalarType): boolean {
  const isWhole = (type: ScalarType): boolean => INTEGER_RANGES[type] !== undefined;
  const isReal = (type: ScalarType): boolean => type === 'REAL' || type === 'LREAL';
  return (
    source === target || (isWhole(source) && isWhole(target)) || ((isWhole(source) || isReal(source)) && isReal(target))
  );
}

/** Nothing is converted, so two units of measure must be the same. A value without one goes with any. */
export function measureFits(source: string | undefined, target: string | undefined): boolean {
  const [from, to] = [source, target].map((unit) => unit?.trim().normalize('NFKC'));
  return !from || !to || from === to;
}

export function sourcesFor(document: Composite, stepPath: FieldPath, known: readonly Document[]): ValueSource[] {
  const catalogue = new Catalogue(known);
  const sourceOf = (prefix: string, { name, type, unit }: OutputSpec): ValueSource => ({
    from: prefix + name,
    type,
    ...(unit !== undefined && { unit }),
  });
  const outputsOf = (child: Child | undefined, path: string): ValueSource[] => {
    if (child?.level === 'PhaseTemplate')
      return (child.template.spec.outputs ?? []).map((output) => sourceOf(`${path}.`, output));
    return (child?.chart.steps ?? []).flatMap((step) =>
      outputsOf(child && childAt(step, child.level, catalogue), `${path}/${step.name}`),
    );
  };
  const parameters = (document.spec.parameters ?? []).map((parameter) => sourceOf('', parameter));
  if (elementCounter(catalogue)(branchOf(document)) > LIMITS.elementsPerBatch) return parameters;
  const own: ChartStep | undefined = stepsAlong(document, stepPath).at(-1);
  const steps = ownSteps(document);
  const earlier = steps.slice(
    0,
    Math.max(
      0,
      steps.findIndex(({ spec }) => spec === own),
    ),
  );
  return [
    ...parameters,
    ...earlier.flatMap(({ spec, level, names }) =>
      spec.subChart ? [] : outputsOf(childAt(spec, level, catalogue), names.join('/')),
    ),
  ];
}
