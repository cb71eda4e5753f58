import type { Argument, ExpressionOf } from '../syntax/tree.ts';
import type { Scope } from './scope.ts';

export interface Signature {
  name: string;
  parameters: readonly { name: string; optional: boolean }[];
  /** The last parameter may be given any number of times. */
  repeats: boolean;
  /** How to call it, for a hint. */
  usage: () => string;
}

/** Where `IN3` belongs among `IN1, IN2, …`. */
function repeatedPosition({ parameters, repeats }: Signature, key: string, given: number): number {
  const [, stem, number] = /^(\D+)(\d+)$/.exec(parameters.at(-1)?.name.toLowerCase() ?? '') ?? [];
  if (!repeats || stem === undefined || !key.startsWith(stem)) return -1;
  const position = parameters.length - 1 + Number(key.slice(stem.length)) - Number(number);
  return Number.isInteger(position) && position >= parameters.length && position < given ? position : -1;
}

/** The arguments in the order of the parameters, with gaps for optional ones. Undefined after a problem. */
export function matchArguments(
  scope: Scope,
  { args, span }: ExpressionOf<'call'>,
  signature: Signature,
): (Argument | undefined)[] | undefined {
  const { name: callee, parameters, repeats } = signature;
  const refuse = (
    message: string,
    where = span,
    advice = scope.globals.isTrial ? {} : { hint: signature.usage() },
  ): undefined => {
    scope.report('st-type', where, message, advice);
  };
  const matched: (Argument | undefined)[] = parameters.map(() => undefined);
  let positions: Map<string, number> | undefined;
  for (const [at, argument] of args.entries()) {
    const { name, value } = argument;
    if (!name) {
      if (positions) return refuse('An argument without a name cannot follow one with a name', value.span);
      if (at >= parameters.length && !repeats) {
        const most = parameters.length === 1 ? '1 argument' : `${parameters.length} arguments`;
        return refuse(
          `${callee} takes ${parameters.some(({ optional }) => optional) ? 'at most ' : ''}${most}, not ${args.length}`,
        );
      }
      matched[at] = argument;
      continue;
    }
    positions ??= new Map(parameters.map((parameter, index) => [parameter.name.toLowerCase(), index]));
    const position = positions.get(name.key) ?? repeatedPosition(signature, name.key, args.length);
    if (position < 0) {
      const advice = scope.suggest(name.text, name.span, () => parameters.map((parameter) => parameter.name));
      return refuse(`${callee} has no parameter "${name.text}"`, name.span, advice);
    }
    if (matched[position]) return refuse(`"${name.text}" is given twice`, name.span);
    matched[position] = argument;
  }
  const missing = parameters.filter(({ optional }, at) => !optional && !matched[at]);
  if (missing.length === 0) return matched;
  return refuse(`${callee} needs ${missing.map((parameter) => `"${parameter.name}"`).join(' and ')}`);
}
