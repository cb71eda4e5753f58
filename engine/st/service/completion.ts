/** What may be written at a place, judged by the tokens before it. The likeliest comes first. */
import { MODES, SCALAR_TYPES } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import { acts, PHASE_COMMANDS } from '../check/host-call.ts';
import type { Scope } from '../check/scope.ts';
import type { StType } from '../check/types.ts';
import { LIBRARY, type LibraryFunction } from '../library.ts';
import type { StPlace } from '../source.ts';
import { tokenize } from '../syntax/lexer.ts';
import { isIdentifier, KEYWORDS, type Token } from '../syntax/token.ts';
import { describeVariable, STEP_FIELDS, typeName } from './describe.ts';
import type { Glossary } from './glossary.ts';
import { type Mentions, stepBefore } from './mentions.ts';
import { ARRAY_BLOCK, DECLARATION_BLOCKS, keywords, libraryCall, type Offer, offerOf } from './offers.ts';
import { ownCall, sectionBlock, STATEMENT_BLOCKS } from './offers.ts';
import { keyOf, type Reading } from './reading.ts';
import { serviceTerms } from './service-strings.ts';

export interface Completion {
  /** What an offer replaces. */
  span: Span;
  offers: Offer[];
}

interface Place {
  mentions: Mentions;
  glossary: Glossary;
  reading: Reading;
  scope: Scope;
  /** The word at the cursor, which may be empty. */
  span: Span;
  /** The index of the last token before it. */
  before: number;
}

const CHOICES = new Map<string, readonly string[]>([
  ['command 0', PHASE_COMMANDS],
  ['mode 0', MODES],
]);
const ENDS_OPERAND = /^(?:name|integer|real|time|string|TRUE|FALSE|\)|\])$/;
const STARTS_STATEMENT = /^(?:;|:|THEN|ELSE|DO|REPEAT|END_.*)$/;
const BLOCK_WORDS = new Map([
  ['IF', ['END_IF', 'ELSE', 'ELSIF']],
  ['CASE', ['END_CASE', 'ELSE']],
  ['FOR', ['END_FOR', 'EXIT', 'CONTINUE']],
  ['WHILE', ['END_WHILE', 'EXIT', 'CONTINUE']],
  ['REPEAT', ['UNTIL', 'EXIT', 'CONTINUE']],
]);
/** What may follow the expression after each of these. */
const SEQUELS = new Map(
  Object.entries({
    IF: 'THEN',
    ELSIF: 'THEN',
    CASE: 'OF',
    WHILE: 'DO',
    FOR: 'TO',
    TO: 'DO BY',
    BY: 'DO',
    UNTIL: 'END_REPEAT',
  }),
);

function inString(
  { mentions, glossary, reading, scope }: Place,
  index: number,
  content: Span,
  offset: number,
): Completion {
  const call = reading.brackets[index];
  const use = mentions.stringUses.of(reading, index);
  if (use === 'step') {
    const ids = scope.chart?.actionSteps === null ? [] : [...mentions.actionSteps.values()];
    return { span: content, offers: ids.flatMap((id) => glossary.step(id) ?? []).map((term) => offerOf('step', term)) };
  }
  if (use !== 'tag') {
    const terms = serviceTerms(reading, index, glossary.services);
    if (terms) return { span: content, offers: terms.map((term) => offerOf('value', term)) };
    const choices = CHOICES.get(`${keyOf(call?.callee)} ${call?.argument}`) ?? [];
    return { span: content, offers: choices.map((label) => ({ label, kind: 'value' })) };
  }
  const [role = '', ...rest] = reading.text.slice(content.start, content.end).split('.');
  const dot = content.start + role.length;
  if (offset > dot) {
    const tags = glossary.tags(role).filter(({ writable }) => writable || keyOf(call?.callee) !== 'write');
    return { span: { start: dot + 1, end: content.end }, offers: tags.map((term) => offerOf('tag', term)) };
  }
  const offers = glossary.roles().map((term): Offer => {
    const goesOn = rest.length === 0 && glossary.tags(term.name).length > 0;
    const snippet = `${term.name.replace(/[$}\\]/g, '\\$&')}.`;
    return { ...offerOf('role', term), ...(goesOn && { snippet, next: 'completion' }) };
  });
  return { span: { start: content.start, end: dot }, offers };
}

/** The type of the variable, or the part of one, that ends at a token. */
function typeEndingAt({ reading: { tokens, brackets }, scope }: Place, last: number): StType | undefined {
  const parts: (string | null)[] = [];
  let at = last;
  for (; tokens[at]?.kind === ']' || tokens[at - 1]?.kind === '.'; at--) {
    parts.unshift(tokens[at]?.kind === ']' ? null : keyOf(tokens[at]));
    const outside = brackets[at];
    at--;
    if (parts[0] === null) while (at > 0 && brackets[at - 1] !== outside) at--;
  }
  return parts.reduce(
    (type: StType | undefined, field) => {
      if (field === null) return type?.kind === 'array' ? type.element : undefined;
      return type?.kind === 'struct' ? type.fields.get(field)?.type : undefined;
    },
    scope.variable(keyOf(tokens[at]))?.type,
  );
}

function afterDot(place: Place): Offer[] {
  const { reading, scope, before } = place;
  const type = typeEndingAt(place, before - 1);
  if (type?.kind === 'struct')
    return Array.from(type.fields.values(), (field) => ({
      label: field.name,
      kind: 'field',
      detail: typeName(field.type),
    }));
  if (stepBefore(scope, String(reading.tokens[before - 1]?.value), 't') === undefined) return [];
  return Object.entries(STEP_FIELDS).map(([label, { type: detail, help }]) => {
    return { label, kind: 'field', detail, help: { heading: `${label} : ${detail}`, paragraphs: [help] } };
  });
}

function membersOf(type: StType | undefined): Offer[] {
  if (type?.kind !== 'enum') return [];
  return Array.from(type.members.values(), ({ name }) => ({ label: name, kind: 'value', detail: type.name }));
}

function variables({ scope, glossary, span }: Place, assignable: boolean): Offer[] {
  const shared = [...scope.globals.variables].filter(([key]) => !scope.locals.has(key)).map(([, each]) => each);
  const typed = scope.text.slice(span.start, span.end);
  return [...scope.locals.values(), ...shared]
    .filter(({ role }) => !assignable || (role !== 'parameter' && role !== 'constant'))
    .filter(({ declaredAt }) => declaredAt?.span.start !== span.start || declaredAt.text !== typed)
    .map((variable) => offerOf('variable', describeVariable(variable, glossary)));
}

function calls({ scope, glossary, span }: Place, asStatement: boolean): Offer[] {
  const { functions } = scope.globals;
  const fits = ({ name, builtin, result }: LibraryFunction): boolean => {
    if (functions.has(name.toLowerCase()) || KEYWORDS.some((keyword) => keyword === name)) return false;
    if (!builtin) return !asStatement;
    if (!glossary.allows(builtin) || (builtin === 'STEP_ACTIVE' && scope.chart?.actionSteps === null)) return false;
    return asStatement ? acts(builtin, 1) : result !== undefined && !(scope.isCondition && acts(builtin, 0));
  };
  const rest = scope.text.slice(span.end);
  const end = asStatement && /^[ \t]*(?:\n|$)/.test(rest) ? ';' : '';
  const offers = [
    ...[...functions.values()].filter(({ result }) => asStatement || result).map((own) => ownCall(own, end)),
    ...[...LIBRARY.values()].filter(fits).map((entry) => libraryCall(entry, end)),
  ];
  return rest.startsWith('(') ? offers.map((offer) => ({ ...offer, snippet: undefined, next: undefined })) : offers;
}

function operands(place: Place): Offer[] {
  const { scope, glossary } = place;
  const steps = [...(scope.chart?.steps ?? [])].flatMap(([name, id]) => {
    const help = isIdentifier(name) && glossary.step(id);
    if (!help) return [];
    return Object.entries(STEP_FIELDS).map(([field, { type }]): Offer => {
      return { label: `${name}.${field}`, kind: 'step', detail: type, help };
    });
  });
  const members = [...new Set(scope.globals.types.values())].flatMap(membersOf);
  return [
    ...variables(place, false),
    ...keywords('TRUE', 'FALSE', 'NOT'),
    ...members,
    ...steps,
    ...calls(place, false),
  ];
}

function statements(place: Place, earlier: readonly Token[]): Offer[] {
  const { scope, reading, span } = place;
  const open: string[] = [];
  for (const { kind } of earlier) {
    if (BLOCK_WORDS.has(kind)) open.push(kind);
    else if (kind === `END_${open.at(-1)}`) open.pop();
  }
  const inFunction = reading.functionAt(span.start) !== undefined;
  const sections = inFunction ? ['VAR', 'VAR_INPUT', 'VAR_OUTPUT', 'VAR_IN_OUT'] : ['VAR'];
  const mayDeclare = inFunction || earlier.length === 0 || earlier.at(-1)?.kind === 'END_VAR';
  return [
    ...calls(place, true),
    ...variables(place, true),
    ...STATEMENT_BLOCKS,
    ...keywords(...(BLOCK_WORDS.get(open.at(-1) ?? '') ?? []), 'RETURN', ...(scope.chart ? [] : ['END_FUNCTION'])),
    ...(mayDeclare ? sections.map(sectionBlock) : []),
  ];
}

function types({ scope }: Place): Offer[] {
  const names = [...SCALAR_TYPES, ...Array.from(scope.globals.types.values(), ({ name }) => name)];
  return [...names.map((label): Offer => ({ label, kind: 'type' })), ARRAY_BLOCK];
}

function inCode(place: Place): Offer[] {
  const { reading, scope, span, before } = place;
  const earlier = reading.tokens.slice(0, before + 1);
  const last = earlier.at(-1);
  if (last?.kind === '.') return afterDot(place);
  if (last?.kind === 'prefix') return membersOf(scope.globals.types.get(keyOf(last)));
  const isTypeNext = last?.kind === ':' || last?.kind === 'OF';
  const section = earlier.findLast(({ kind }) => kind.startsWith('VAR') || kind.startsWith('END_'));
  if (section?.kind.startsWith('VAR')) {
    const isInitial = earlier.findLast(({ kind }) => kind === ';' || kind === ':' || kind === ':=')?.kind === ':=';
    return isTypeNext ? types(place) : isInitial ? operands(place) : keywords('END_VAR');
  }
  if (!scope.chart && !reading.functionAt(span.start)) {
    const inType = earlier.findLast((token) => /^(?:end_)?type$/.test(keyOf(token)))?.kind === 'name';
    return !inType ? DECLARATION_BLOCKS : isTypeNext ? types(place) : keywords('END_STRUCT', 'END_TYPE');
  }
  if (last?.kind === ':' && keyOf(earlier.at(-3)) === 'function') return types(place);
  if (!scope.isCondition && (!last || STARTS_STATEMENT.test(last.kind))) return statements(place, earlier);
  if (!last || !ENDS_OPERAND.test(last.kind)) return operands(place);
  const lead = earlier.findLast(({ kind }) => SEQUELS.has(kind) || STARTS_STATEMENT.test(kind));
  const sequels = SEQUELS.get(lead?.kind ?? '')?.split(' ') ?? [];
  const mayStart =
    !scope.isCondition && sequels.length === 0 && reading.text.slice(last.end, span.start).includes('\n');
  return [...(mayStart ? statements(place, earlier) : []), ...keywords(...sequels, 'AND', 'OR', 'XOR', 'MOD')];
}

export function completeAt(
  mentions: Mentions,
  glossary: Glossary,
  piece: StPlace['piece'],
  offset: number,
): Completion {
  const reading = mentions.read(piece);
  const { tokens, text } = reading;
  const index = tokens.findLastIndex(({ start }) => start < offset);
  const token = tokens[index];
  const isWord = token && offset <= token.end && isIdentifier(text.slice(token.start, token.end));
  const span = isWord ? { start: token.start, end: token.end } : { start: offset, end: offset };
  const place = {
    mentions,
    glossary,
    reading,
    scope: reading.scopeAt(span.start),
    span,
    before: isWord ? index - 1 : index,
  };
  const content = token && reading.contentOf(token);
  if (token && content && offset <= content.end) {
    // A string that is not closed runs to the end of its line, which is not all its own.
    return inString(place, index, token.kind === 'string' ? content : { ...content, end: offset }, offset);
  }
  if (isWord) return { span, offers: inCode(place) };
  const gap = text.slice(token?.end ?? 0, offset);
  const inComment = tokenize(`${gap}x`).at(-1)?.kind !== 'name';
  const inLiteral = token && offset <= token.end && /^(?:integer|real|time|string|invalid)$/.test(token.kind);
  return { span, offers: inComment || inLiteral ? [] : inCode(place) };
}
