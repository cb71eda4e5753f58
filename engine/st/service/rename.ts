/** Whether a name in ST may become another, and the texts once it has. */
import { quote } from '../../documents/spelling.ts';
import type { UserFunction, Variable } from '../check/bound.ts';
import type { Scope } from '../check/scope.ts';
import { LIBRARY } from '../library.ts';
import type { StPlace } from '../source.ts';
import { tokenize } from '../syntax/lexer.ts';
import { isIdentifier } from '../syntax/token.ts';
import type { Meaning, Mention, Mentions } from './mentions.ts';

function identityOf(meaning: Meaning): unknown {
  if (meaning.kind === 'variable') return meaning.variable;
  if (meaning.kind === 'function') return meaning.declared;
  if (meaning.kind === 'step') return meaning.step;
  return meaning.kind === 'role' ? meaning.role : meaning;
}

export function mentionsOf(mentions: Mentions, meaning: Meaning): Mention[] {
  const identity = identityOf(meaning);
  return mentions.all().filter((mention) => identityOf(mention.meaning) === identity);
}

/** The new text of each piece that has one of these mentions, which come in the order of their places. */
export function respell(mentions: readonly Mention[], name: string): Map<StPlace['piece'], string> {
  const texts = new Map<StPlace['piece'], string>();
  for (const { piece, span, scope, inString } of mentions.toReversed()) {
    const text = texts.get(piece) ?? scope.text;
    const written = inString ? name.replace(/[$'"]/g, '$$$&') : name;
    texts.set(piece, text.slice(0, span.start) + written + text.slice(span.end));
  }
  return texts;
}

export function whyNotIdentifier(name: string): string | undefined {
  if (!isIdentifier(name))
    return `${quote(name)} is not a name in ST. Use letters, digits and _, and start with a letter`;
  return tokenize(name)[0]?.kind === 'name' ? undefined : `${quote(name)} is a keyword of ST`;
}

function routinesOf({ analysis }: Mentions): Scope[] {
  return [...analysis.functions, ...analysis.pieces].map(({ scope }) => scope);
}

function hasStepFields({ type }: Variable): boolean {
  return type.kind === 'struct' && (type.fields.has('t') || type.fields.has('x'));
}

/** Why `uses` of a step could not be written with this name. */
export function stepClash(uses: readonly Mention[], name: string): string | undefined {
  const bare = uses.filter(({ inString }) => !inString);
  if (bare.length > 0 && !isIdentifier(name))
    return `ST reads this step’s T or X, so its name must be letters, digits and _, and start with a letter`;
  const hiding = bare
    .map(({ scope }) => scope.variable(name.toLowerCase()))
    .find((each) => each && hasStepFields(each));
  return hiding && `The variable ${quote(hiding.name)} would hide this step’s T and X`;
}

/** Why the name would be taken for something else, or something else for it. */
export function variableClash(mentions: Mentions, variable: Variable, name: string): string | undefined {
  const key = name.toLowerCase();
  const { globals } = mentions.analysis.top;
  if (key === variable.name.toLowerCase()) return undefined;
  const member = globals.members.get(key);
  if (member) return `${quote(name)} is a value of the type ${member.name}`;
  const users = new Set(mentionsOf(mentions, { kind: 'variable', variable }).map(({ scope }) => scope));
  if (hasStepFields(variable) && [...users].some(({ chart }) => chart && globals.stepsByKey(chart).has(key)))
    return `It would hide the T and X of the step ${quote(name)}`;
  const shared = globals.variables.get(key);
  const home = routinesOf(mentions).find(({ locals }) => locals.get(variable.name.toLowerCase()) === variable);
  if (home) {
    if (home.locals.has(key)) return `${quote(name)} is already declared here`;
    const isHidden =
      shared &&
      ((home.chart && !shared.declaredAt) ||
        mentionsOf(mentions, { kind: 'variable', variable: shared }).some(({ scope }) => scope === home));
    return isHidden ? `It would hide the phase’s ${quote(shared.name)}` : undefined;
  }
  if (shared) {
    const what = shared.role === 'parameter' ? 'a parameter' : shared.declaredAt ? 'a variable' : 'an output';
    return `There is already ${what} named ${quote(shared.name)}`;
  }
  // No action may declare the name of a parameter or an output, even one that it does not use.
  const hiding = routinesOf(mentions).find(
    (scope) => scope.locals.has(key) && (users.has(scope) || (scope.chart && !variable.declaredAt)),
  );
  return hiding && `${hiding.chart ? 'An action' : 'A function'} has a variable of its own named ${quote(name)}`;
}

export function functionClash({ analysis }: Mentions, declared: UserFunction, name: string): string | undefined {
  const key = name.toLowerCase();
  const { globals } = analysis.top;
  if (key === declared.name.key) return undefined;
  if (globals.functions.has(key) || LIBRARY.has(key)) return `There is already a function named ${quote(name)}`;
  // Inside a function, its name is the variable that holds its result.
  const isTaken = analysis.functions[declared.index]?.scope.variable(key) ?? globals.members.get(key);
  return isTaken && `Inside the function, ${quote(name)} already means something else`;
}
