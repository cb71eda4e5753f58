/** Tells a string that names a tag or a step from one that is only text, by where its value goes. */
import type { Variable } from '../check/bound.ts';
import { LIBRARY } from '../library.ts';
import { type Bracket, keyOf, type Reading } from './reading.ts';

export type StringUse = 'tag' | 'step';
type Destination = StringUse | Variable | undefined;

/** Whether what stands in this bracket starts the bracket's own value. */
function handsOn({ opener, callee, argument }: Bracket): boolean {
  const name = keyOf(callee);
  if (opener === '[' || !callee) return true;
  return name === 'concat' ? argument === 0 : name === 'sel' || name === 'mux' || name === 'move';
}

/** The position among `parameters` of the argument that a bracket has reached. */
export function parameterIndex({ argument, argumentName }: Bracket, parameters: readonly { name: string }[]): number {
  return argumentName ? parameters.findIndex(({ name }) => name.toLowerCase() === argumentName) : argument;
}

/** The variable that the statement or declaration around a token gives a value. */
function assignedAround(reading: Reading, index: number): Variable | undefined {
  const { tokens, brackets } = reading;
  const starts = (at: number): boolean => /^(?:;|[A-Z_]+)$/.test(tokens[at]?.kind ?? ';');
  let at = index;
  while (!starts(at) && (tokens[at]?.kind !== ':=' || brackets[at])) at--;
  if (starts(at)) return undefined;
  const scope = reading.scopeAt(tokens[at]?.start ?? 0);
  const typed = reading.typesAt(tokens[at]?.start ?? 0).find(({ span }) => span.end === tokens[at - 1]?.end);
  if (typed) return scope.variable(keyOf(tokens[tokens.findIndex(({ start }) => start === typed.span.start) - 2]));
  while (at > 0 && (tokens[at - 1]?.kind !== 'name' || brackets[at - 1] || tokens[at - 2]?.kind === '.')) at--;
  return scope.variable(keyOf(tokens[at - 1]));
}

function destinationOf(reading: Reading, index: number): Destination {
  let bracket = reading.brackets[index];
  const { globals } = reading.analysis.top;
  while (bracket && !globals.functions.has(keyOf(bracket.callee)) && handsOn(bracket)) bracket = bracket.outer;
  if (!bracket) return assignedAround(reading, index);
  const own = globals.functions.get(keyOf(bracket.callee));
  if (own) return own.parameters[parameterIndex(bracket, own.parameters)];
  const entry = LIBRARY.get(keyOf(bracket.callee));
  const parameter = entry?.parameters[parameterIndex(bracket, entry.parameters)]?.name;
  return parameter === 'tag' || parameter === 'step' ? parameter : undefined;
}

/** Follows values through variables and inputs, so that `Open('inlet')` names a role if `Open` writes to its input. */
export class StringUses {
  readonly #readings: () => readonly Reading[];
  #carried: Map<Variable, StringUse> | undefined;

  constructor(readings: () => readonly Reading[]) {
    this.#readings = readings;
  }

  of(reading: Reading, index: number): StringUse | undefined {
    const destination = destinationOf(reading, index);
    return typeof destination === 'object' ? (this.#carried ??= this.#follow()).get(destination) : destination;
  }

  #follow(): Map<Variable, StringUse> {
    const sources = new Map<Destination, Variable[]>();
    for (const reading of this.#readings()) {
      for (const [index, token] of reading.tokens.entries()) {
        const variable = token.kind === 'name' ? reading.scopeAt(token.start).variable(keyOf(token)) : undefined;
        const type = variable?.type.kind === 'array' ? variable.type.element : variable?.type;
        if (!variable || type?.kind !== 'string' || reading.tokens[index + 1]?.kind === ':=') continue;
        const destination = destinationOf(reading, index);
        const known = sources.get(destination) ?? [];
        known.push(variable);
        sources.set(destination, known);
      }
    }
    const carried = new Map<Variable, StringUse>();
    for (const use of ['tag', 'step'] as const)
      for (const variable of sources.get(use) ?? []) carried.set(variable, use);
    for (const [variable, use] of carried)
      for (const source of sources.get(variable) ?? []) if (!carried.has(source)) carried.set(source, use);
    return carried;
  }
}
