/** The things that completion can offer, whatever the place. */
import type { UserFunction } from '../check/bound.ts';
import type { LibraryFunction } from '../library.ts';
import { describeLibrary, describeOwn } from './describe.ts';
import type { Help, Term } from './glossary.ts';

export interface Offer {
  label: string;
  kind: 'variable' | 'function' | 'step' | 'role' | 'tag' | 'value' | 'field' | 'type' | 'keyword' | 'block';
  detail?: string;
  help?: Help;
  /** What to write instead of the label, with the tab stops of an LSP snippet. */
  snippet?: string;
  /** What to show next, at the first tab stop. */
  next?: 'completion' | 'signature';
}

/** These parameters are strings that completion knows the values of. */
const CHOSEN = new Set(['tag', 'step', 'command', 'unit', 'service', 'parameter']);

export function offerOf(kind: Offer['kind'], { name, detail, heading, paragraphs }: Term): Offer {
  return { label: name, kind, detail, help: { heading, paragraphs } };
}

export function keywords(...words: string[]): Offer[] {
  return words.map((label) => ({ label, kind: 'keyword' }));
}

export function libraryCall(entry: LibraryFunction, end: string): Offer {
  const needed = entry.parameters.filter(({ optional }) => !optional);
  const stops = needed.map(({ name, type }, at) => {
    const stop = CHOSEN.has(name) ? `$${at + 1}` : `\${${at + 1}:${name}}`;
    return entry.builtin && (type === 'STRING' || name === 'text') ? `'${stop}'` : stop;
  });
  const snippet = `${entry.name}(${stops.join(', ') || '$1'})${end}`;
  const next = CHOSEN.has(needed[0]?.name ?? '') ? 'completion' : 'signature';
  return { ...offerOf('function', describeLibrary(entry)), snippet, next };
}

export function ownCall(declared: UserFunction, end: string): Offer {
  const inputs = declared.parameters.filter(({ role, preset }) => role !== 'output' && preset === undefined);
  const snippet = `${declared.name.text}(${inputs.map(({ name }, at) => `\${${at + 1}:${name}}`).join(', ')})${end}`;
  return { ...offerOf('function', describeOwn(declared)), snippet, next: 'signature' };
}

function block(label: string, detail: string, ...lines: string[]): Offer {
  return { label, kind: 'block', detail, snippet: lines.join('\n') };
}

export const STATEMENT_BLOCKS = [
  block('IF', '… THEN … END_IF', 'IF ${1:condition} THEN', '\t$0', 'END_IF;'),
  block('CASE', '… OF … END_CASE', 'CASE ${1:value} OF', '\t${2:1}: $0', 'END_CASE;'),
  block('FOR', '… TO … DO … END_FOR', 'FOR ${1:i} := ${2:1} TO ${3:10} DO', '\t$0', 'END_FOR;'),
  block('WHILE', '… DO … END_WHILE', 'WHILE ${1:condition} DO', '\t$0', 'END_WHILE;'),
  block('REPEAT', '… UNTIL … END_REPEAT', 'REPEAT', '\t$1', 'UNTIL ${2:condition} END_REPEAT;'),
];

export function sectionBlock(section: string): Offer {
  return block(section, '… END_VAR', section, '\t${1:name} : ${2:REAL};', 'END_VAR');
}

export const DECLARATION_BLOCKS = [
  block(
    'FUNCTION',
    '… END_FUNCTION',
    'FUNCTION ${1:Name} : ${2:REAL}',
    '\tVAR_INPUT ${3:value} : ${4:REAL}; END_VAR',
    '\t$1 := $0;',
    'END_FUNCTION',
  ),
  block('TYPE', 'an enum', 'TYPE ${1:Name} : (${2:First}, ${3:Second}); END_TYPE'),
  block('TYPE', 'a struct', 'TYPE ${1:Name} : STRUCT', '\t${2:field} : ${3:REAL};', 'END_STRUCT END_TYPE'),
];

export const ARRAY_BLOCK = block('ARRAY', '[…] OF …', 'ARRAY[${1:1}..${2:10}] OF ${3:REAL}');
