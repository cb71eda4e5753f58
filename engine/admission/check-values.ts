/** The values that a scenario or a step gives to a document's parameters. Literals are left in their declared type. */
import type { Composite, FieldPath, ParameterSpec, ParameterValue, PhaseTemplate, Scalar } from '../documents/model.ts';
import { didYouMean, listOf, quote } from '../documents/spelling.ts';
import type { Review } from './review.ts';
import { variableNamed } from './sources.ts';
import { outOfBounds, readTyped } from './typed-value.ts';

const code = 'parameter-mismatch';

const NOUNS = {
  PhaseTemplate: 'phase',
  OperationTemplate: 'operation',
  UnitProcedureTemplate: 'unit procedure',
  ProcedureTemplate: 'procedure',
  Recipe: 'recipe',
} as const;

export interface Giver {
  /** As a message names it, such as `the scenario`. */
  name: string;
  /** Of the map that has `parameters`. */
  path: FieldPath;
  values: Record<string, ParameterValue> | undefined;
  /** Those that it could pass on with `from`. */
  own?: readonly ParameterSpec[];
}

interface Summary {
  names: string[];
  required: string[];
}

/** A template may be named by thousands of steps. */
const summaries = new WeakMap<readonly ParameterSpec[], Summary>();

function summaryOf(parameters: readonly ParameterSpec[]): Summary {
  const summary = summaries.get(parameters) ?? {
    names: parameters.map(({ name }) => name),
    required: parameters.filter((parameter) => parameter.default === undefined).map(({ name }) => name),
  };
  summaries.set(parameters, summary);
  return summary;
}

export function checkValues(giver: Giver, taker: PhaseTemplate | Composite, review: Review): void {
  const { values = {} } = giver;
  const { parameters = [] } = taker.spec;
  const { names, required } = summaryOf(parameters);
  const [given, meant] = [new Set<string>(), new Set<string | undefined>()];
  for (const [name, value] of Object.entries(values)) {
    const path = [...giver.path, 'parameters', name];
    const parameter = variableNamed(parameters, name);
    if (!parameter) {
      const near = review.nearest(name, names);
      meant.add(near);
      const message = `The ${NOUNS[taker.kind]} ${quote(taker.metadata.name)} has no parameter ${quote(name)}`;
      const hint =
        didYouMean(near) ?? (names.length > 0 ? `It has ${listOf(names, 'and')}.` : 'It has none. Remove this one.');
      review.report({ code, message, hint, path, inKey: true });
    } else if (given.has(parameter.name)) {
      const message = `The parameter ${quote(parameter.name)} is given twice`;
      review.report({ code, message, hint: 'Keep one: names of parameters ignore letter case.', path, inKey: true });
    } else {
      given.add(parameter.name);
      if (typeof value !== 'object') values[name] = readLiteral(value, parameter, path, giver, review);
    }
  }
  reportLacking(
    required.filter((name) => !given.has(name) && !meant.has(name)),
    giver,
    review,
  );
}

/** All in one problem: the usual mistake is to leave `parameters` out. */
function reportLacking(lacking: readonly string[], giver: Giver, review: Review): void {
  const { damage } = review;
  // One may have been written beside `parameters`, or in something else that could not be read.
  const names = lacking.filter((name) => !damage.at([...giver.path, name]) && !damage.mentions(name));
  const [first] = names;
  if (first === undefined) return;
  const [subject, them] =
    names.length === 1
      ? [`parameter ${quote(first)} has`, 'it']
      : [`parameters ${listOf(names.map(quote), 'and')} have`, 'them'];
  const own = variableNamed(giver.own, first);
  review.report({
    code,
    message: `The ${subject} no default, and ${giver.name} gives ${them} no value`,
    hint: `Add ${them} under parameters${own ? `, as in ${first}: { from: ${own.name} }. Nothing is passed down by itself` : ''}.`,
    path: [...giver.path, 'parameters'],
  });
}

function readLiteral(value: Scalar, parameter: ParameterSpec, path: FieldPath, giver: Giver, review: Review): Scalar {
  const subject = `The parameter ${quote(parameter.name)}`;
  const own = typeof value === 'string' ? variableNamed(giver.own, value.replace(/[${}\s]/g, '')) : undefined;
  const hint = own
    ? `To pass on the parameter, write { from: ${own.name} }.`
    : `Give it a value of type ${parameter.type}.`;
  const typed = readTyped(value, { type: parameter.type, path, subject, code, hint }, review);
  if (typed === undefined) return value;
  const excess = outOfBounds(parameter, typed);
  if (excess) {
    const message = `${subject} is out of bounds: ${excess}`;
    review.report({
      code,
      message,
      hint: 'Give a value within the bounds, or widen them where they are declared.',
      path,
    });
  }
  return typed;
}
