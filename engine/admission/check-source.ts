/** A `{ from: … }` names something that has a value by then, and one that its parameter can take. */
import type { Chart, Composite, FieldPath, OutputSpec, ParameterSpec } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { didYouMean, listOf, quote } from '../documents/spelling.ts';
import { branchOf, type Child, childAt, type OwnStep } from './element-tree.ts';
import type { Review } from './review.ts';
import { measureFits, readFrom, typeFits, variableNamed } from './sources.ts';
import { magnitude } from './typed-value.ts';

interface Fault {
  message: string;
  hint: string;
}

/** Undefined where another mistake, reported in its own place, hides the answer. */
type Found = ParameterSpec | Fault | undefined;

const OUTPUT_FORM = 'An output of an earlier phase is written step/step.output.';

export class SourceCheck {
  readonly #document: Composite;
  readonly #ownSteps: ReadonlyMap<string, OwnStep>;
  readonly #review: Review;
  readonly #stepIndexes = new Map<Chart, Map<string, number>>();

  constructor(document: Composite, steps: readonly OwnStep[], review: Review) {
    this.#document = document;
    this.#ownSteps = new Map(steps.map((step) => [step.spec.name, step]));
    this.#review = review;
  }

  /** `target` is undefined where the child's parameter is not known. */
  check(from: string, step: OwnStep, target: ParameterSpec | undefined, path: FieldPath): void {
    const { steps, name } = readFrom(from);
    // A parameter with a dot in its name is refused where it is declared.
    if (steps.length > 0 && variableNamed(this.#document.spec.parameters, from)) return;
    const found = steps.length === 0 ? this.#parameter(name) : this.#output(steps, name, step);
    const fault = found && ('message' in found ? found : target && misfit(from, found, target));
    if (fault) this.#review.report({ code: 'parameter-mismatch', ...fault, path });
  }

  #parameter(name: string): Found {
    const { damage } = this.#review;
    const { parameters = [] } = this.#document.spec;
    const parameter = variableNamed(parameters, name);
    if (parameter) return damage.within(['spec', 'parameters']) ? undefined : parameter;
    if (damage.mentions(name)) return undefined;
    const hint = this.#ownSteps.has(name.split('/')[0] ?? '')
      ? `Add the name of the output: ${name}.output.`
      : (didYouMean(this.#review.nearest(name, namesOf(parameters))) ??
        `Declare it under spec.parameters. ${OUTPUT_FORM}`);
    return { message: `${quote(name)} is not a parameter of ${quote(this.#document.metadata.name)}`, hint };
  }

  #output(names: readonly string[], output: string, reader: OwnStep): Found {
    const { catalogue, damage } = this.#review;
    let child: Child | undefined = branchOf(this.#document);
    let inFaulty = false;
    const position: number[] = [];
    for (const [depth, name] of names.entries()) {
      const above = names.slice(0, depth).join('/');
      if (child.level === 'PhaseTemplate')
        return {
          message: `${quote(above)} is a phase, and its own steps have no outputs`,
          hint: `Write ${above}.${output}.`,
        };
      inFaulty ||= depth > 0 && child.template !== null && catalogue.faulty.has(child.template);
      const indexes = this.#indexesOf(child.chart);
      const index = indexes.get(name) ?? -1;
      const step = child.chart.steps[index];
      if (!step)
        return inFaulty || damage.mentions(name) ? undefined : this.#noStep(names, depth, output, indexes.keys());
      position.push(index);
      child = childAt(step, child.level, catalogue);
      if (!child) return undefined;
    }
    const path = names.join('/');
    if (child.level !== 'PhaseTemplate') {
      const hint = `Go on down to the phase: its steps are ${listOf(namesOf(child.chart.steps), 'and')}.`;
      return { message: `${quote(path)} is not a phase, and only a phase has outputs`, hint };
    }
    const { outputs = [] } = child.template.spec;
    const found = variableNamed(outputs, output);
    if (found) return outOfOrder(path, position, reader) ?? found;
    const offered =
      outputs.length > 0 ? `It has ${listOf(namesOf(outputs), 'and')}.` : 'Declare it under its spec.outputs.';
    return {
      message: `The phase ${quote(child.template.metadata.name)}, at ${quote(path)}, has no output ${quote(output)}`,
      hint: didYouMean(this.#review.nearest(output, namesOf(outputs))) ?? offered,
    };
  }

  #noStep(names: readonly string[], depth: number, output: string, siblings: Iterable<string>): Fault {
    const name = names[depth] ?? '';
    const inline = depth === 0 ? this.#ownSteps.get(name) : undefined;
    if (inline) {
      const hint = `Write ${[...inline.names, ...names.slice(1)].join('/')}.${output}.`;
      return { message: `${quote(name)} is in a sub-chart, and a path starts at the top of the document`, hint };
    }
    const parent = depth === 0 ? this.#document.metadata.name : names.slice(0, depth).join('/');
    return {
      message: `${quote(parent)} has no step ${quote(name)}`,
      hint: didYouMean(this.#review.nearest(name, siblings)) ?? OUTPUT_FORM,
    };
  }

  #indexesOf(chart: Chart): ReadonlyMap<string, number> {
    const indexes =
      this.#stepIndexes.get(chart) ??
      new Map(chart.steps.map(({ name }, index) => [name, index] as const).toReversed());
    this.#stepIndexes.set(chart, indexes);
    return indexes;
  }
}

function namesOf(specs: readonly Pick<OutputSpec, 'name'>[]): string[] {
  return specs.map(({ name }) => name);
}

function outOfOrder(path: string, position: readonly number[], reader: OwnStep): Fault | undefined {
  const lead =
    reader.position.map((index, depth) => index - (position[depth] ?? index)).find((apart) => apart !== 0) ?? 0;
  if (lead > 0) return undefined;
  const name = quote(reader.spec.name);
  return lead === 0
    ? {
        message: `The parameters of ${name} are bound before it starts, so it cannot take an output of its own`,
        hint: 'Name an output of an earlier phase.',
      }
    : {
        message: `The phase ${quote(path)} runs after ${name}, so its output has no value yet`,
        hint: 'Steps run in the order in which they are listed. Move it up, or name an earlier phase.',
      };
}

function misfit(from: string, source: ParameterSpec, target: ParameterSpec): Fault | undefined {
  const [given, taken] = [quote(from), `the parameter ${quote(target.name)}`];
  if (!typeFits(source.type, target.type)) {
    return {
      message: `${given} is of type ${source.type}, and ${taken} takes ${target.type}`,
      hint: `Declare both with one type, or name a value of type ${target.type}.`,
    };
  }
  if (!measureFits(source.unit, target.unit)) {
    return {
      message: `${given} is in ${source.unit}, and ${taken} is in ${target.unit}`,
      hint: 'Nothing is converted on the way. Declare both in one unit, and convert in a phase.',
    };
  }
  const below = (max: ParameterSpec, min: ParameterSpec): boolean =>
    (magnitude(max.type, max.maxValue) ?? Infinity) < (magnitude(min.type, min.minValue) ?? -Infinity);
  const hint = 'Change the bounds of one of them.';
  if (below(source, target))
    return {
      message: `${given} is at most ${showValue(source.maxValue)}, and ${taken} needs at least ${showValue(target.minValue)}`,
      hint,
    };
  if (below(target, source))
    return {
      message: `${given} is at least ${showValue(source.minValue)}, and ${taken} takes at most ${showValue(target.maxValue)}`,
      hint,
    };
  return undefined;
}
