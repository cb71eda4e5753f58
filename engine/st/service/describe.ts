/** Help on what a name stands for, and on the call that the cursor is in. */
import type { Span } from '../../documents/problem.ts';
import type { UserFunction, Variable } from '../check/bound.ts';
import type { StType } from '../check/types.ts';
import { LIBRARY, type LibraryFunction } from '../library.ts';
import type { StPlace } from '../source.ts';
import type { Glossary, Help, Term } from './glossary.ts';
import type { Meaning, Mentions } from './mentions.ts';
import { keyOf } from './reading.ts';
import { serviceTerms } from './service-strings.ts';
import { parameterIndex } from './string-uses.ts';

const ROLES: Record<Variable['role'], [detail: string, help: string]> = {
  parameter: ['parameter', 'It is read-only.'],
  shared: ['variable', 'Declared by being assigned. It keeps its value from step to step, and from chart to chart.'],
  local: ['local', 'Set anew each time this code starts.'],
  hidden: ['local', ''],
  constant: ['constant', 'A constant.'],
  input: ['input', 'An input of the function.'],
  output: ['output', 'An output of the function, taken with =>.'],
  'in-out': ['in-out', 'Given to the function, and handed back when it returns.'],
};

export const STEP_FIELDS = {
  T: { type: 'TIME', help: 'How long the step has been active. It keeps its last value after the step is left.' },
  X: { type: 'BOOL', help: 'Whether the step is active.' },
};

export function typeName({ kind, name }: StType): string {
  return kind === 'error' || kind === 'dynamic' ? 'ANY' : kind === 'number' ? 'ANY_NUM' : name;
}

export function describeVariable(variable: Variable, glossary: Glossary): Term {
  const { name, type, role } = variable;
  const [detail, help] = ROLES[role];
  const own = {
    name,
    detail: `${typeName(type)} ${detail}`,
    heading: `${name} : ${typeName(type)}`,
    paragraphs: [help],
  };
  return glossary.variable(variable) ?? own;
}

export function describeOwn({ name, parameters, result }: UserFunction): Term {
  const list = parameters.map((each) => `${each.name}: ${typeName(each.type)}`).join(', ');
  const gives = result ? `: ${typeName(result.type)}` : '';
  const paragraphs = ['A function of this phase.'];
  return { name: name.text, detail: 'function', heading: `${name.text}(${list})${gives}`, paragraphs };
}

export function describeLibrary({ name, signature, help, result }: LibraryFunction): Term {
  return { name, detail: result ?? '', heading: signature, paragraphs: [help] };
}

function describeType(type: StType): Help {
  const parts =
    type.kind === 'struct'
      ? Array.from(type.fields.values(), (field) => `${field.name}: ${typeName(field.type)}`)
      : Array.from(type.kind === 'enum' ? type.members.values() : [], ({ name }) => name);
  return { heading: `TYPE ${type.name}`, paragraphs: parts.length > 0 ? [parts.join(', ')] : [] };
}

function describe(meaning: Meaning, glossary: Glossary): Help | undefined {
  switch (meaning.kind) {
    case 'variable':
      return describeVariable(meaning.variable, glossary);
    case 'function':
      return describeOwn(meaning.declared);
    case 'library':
      return describeLibrary(meaning.entry);
    case 'step':
      return glossary.step(meaning.step);
    case 'role':
      return glossary.roles().find(({ name }) => name === meaning.role);
    default:
      return describeType(meaning.type);
  }
}

export function hoverAt(
  mentions: Mentions,
  glossary: Glossary,
  piece: StPlace['piece'],
  offset: number,
): (Help & { span: Span }) | undefined {
  const reading = mentions.read(piece);
  const { tokens } = reading;
  const index = tokens.findIndex(({ end }) => offset < end);
  const token = tokens[index];
  if (!token || offset < token.start) return undefined;
  const span = { start: token.start, end: token.end };
  const terms = token.kind === 'string' ? serviceTerms(reading, index, glossary.services) : undefined;
  const term = terms?.find(({ name }) => name === token.value);
  if (term) return { span, heading: term.heading, paragraphs: term.paragraphs };
  const owner = tokens[index - 1]?.kind === '.' ? tokens[index - 2] : undefined;
  const meaning = mentions.at(piece, (owner ?? token).start + (token.kind === 'string' ? 1 : 0))?.meaning;
  if (!meaning) return undefined;
  if (owner) {
    const field = String(token.value).toUpperCase();
    if (meaning.kind !== 'step' || (field !== 'T' && field !== 'X')) return undefined;
    const { type, help } = STEP_FIELDS[field];
    return { span, heading: `${owner.value}.${field} : ${type}`, paragraphs: [help] };
  }
  const tag = meaning.kind === 'role' ? glossary.tag(meaning.path) : undefined;
  const help = tag ?? describe(meaning, glossary);
  return help && { span, heading: help.heading, paragraphs: help.paragraphs };
}

export interface SignatureHelp extends Help {
  /** Where each parameter is in the heading. */
  parameters: Span[];
  active: number;
}

export function signatureAt(mentions: Mentions, piece: StPlace['piece'], offset: number): SignatureHelp | undefined {
  const { tokens, brackets } = mentions.read(piece);
  let call = brackets[tokens.findLastIndex(({ start }) => start < offset)];
  while (call && !call.callee) call = call.outer;
  const own = mentions.analysis.top.globals.functions.get(keyOf(call?.callee));
  const entry = own ? undefined : LIBRARY.get(keyOf(call?.callee));
  const term = own ? describeOwn(own) : entry && describeLibrary(entry);
  if (!call || !term) return undefined;
  const { heading, paragraphs } = term;
  const named = own?.parameters ?? entry?.parameters ?? [];
  let end = term.name.length;
  const parameters = named.map(({ name }) => {
    const start = heading.indexOf(name, end);
    end = start + heading.slice(start).search(/, (?:[\p{L}\p{N}_]+\??:|…)|\)(?::|$)/u);
    return { start, end };
  });
  const index = parameterIndex(call, named);
  return { heading, paragraphs, parameters, active: entry?.repeats ? Math.min(index, named.length - 1) : index };
}
