/** From a place in a document's data to a place in its text. */
import type { FieldPath } from './model.ts';
import type { Span } from './problem.ts';
import type { SourceText } from './source-text.ts';
import { entryOf, type SourceNode, type SourceScalar } from './source-tree.ts';

interface Place {
  node: SourceNode;
  key: Span | undefined;
  /** False when the path leads further than the document goes, and `node` is the last thing on the way. */
  exact: boolean;
}

export function placeOf(root: SourceNode, path: FieldPath): Place {
  let place: Place = { node: root, key: undefined, exact: true };
  for (const part of path) {
    const { node } = place;
    const entry = typeof part === 'string' ? entryOf(node, part) : undefined;
    const next = node.kind === 'list' && typeof part === 'number' ? node.items[part] : entry?.value;
    if (!next) return { ...place, exact: false };
    place = { node: next, key: entry?.key, exact: true };
  }
  return place;
}

/** What to underline: a scalar itself, a span of the ST in it, or the key of something larger. */
export function locate(source: SourceText, root: SourceNode, path: FieldPath, span: Span | 'key' | undefined): Span {
  const { node, key, exact } = placeOf(root, path);
  const hasText = node.kind === 'scalar' && node.end > node.start;
  if (key && (span === 'key' || !hasText)) return key;
  if (hasText && exact && typeof span === 'object') return locateInScalar(source.text, node, span);
  return { start: node.start, end: Math.min(node.end, source.lineEnd(node.start)) };
}

/** For each UTF-16 unit of a scalar's value, the text that produced it. White space has no entry. */
const origins = new WeakMap<SourceScalar, (Span | undefined)[]>();

function locateInScalar(text: string, scalar: SourceScalar, span: Span): Span {
  const units = origins.get(scalar) ?? align(text, scalar);
  origins.set(scalar, units);
  let last = Math.min(Math.max(span.end, span.start), units.length) - 1;
  while (last >= 0 && !units[last]) last--;
  let first = span.start;
  while (first < last && !units[first]) first++;
  const start = units[first]?.start ?? units[last]?.end ?? scalar.start;
  return { start, end: Math.max(start, units[last]?.end ?? start) };
}

const VISIBLE = /[^ \t\n]/g;
const TOKENS: Partial<Record<SourceScalar['style'], RegExp>> = {
  QUOTE_SINGLE: /''|[^ \t\n]/g,
  QUOTE_DOUBLE: /\\(?:x.{2}|u.{4}|U.{8}|.)|[^ \t\n]/gs,
};
const BLANK_ESCAPE = /^\\(?:[nt \t\n]|(?:x|u00|U000000)(?:20|09|0[aA]))$/;
const ASTRAL_ESCAPE = /^\\U(?!0000)/;

/**
 * Folding and indentation change only white space, so in every style of scalar the visible characters of the value
 * come from the visible characters and escapes of the text, in order.
 */
function align(text: string, scalar: SourceScalar): (Span | undefined)[] {
  const tokens = TOKENS[scalar.style];
  let body = tokens ? scalar.start + 1 : scalar.start;
  if (scalar.style.startsWith('BLOCK')) body = text.indexOf('\n', scalar.start) + 1;
  const visible: Span[] = [];
  for (const { 0: token, index } of text.slice(body, scalar.end).matchAll(tokens ?? VISIBLE)) {
    if (token.length > 1 && BLANK_ESCAPE.test(token)) continue;
    const origin = { start: body + index, end: body + index + token.length };
    visible.push(origin);
    if (token.length > 1 && ASTRAL_ESCAPE.test(token)) visible.push(origin);
  }
  let next = 0;
  return scalar.written.split('').map((unit) => (' \t\n'.includes(unit) ? undefined : visible[next++]));
}
