/** Rewrites one value in YAML text and leaves every other character alone. */
import { isMap, isScalar, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Span } from '../documents/problem.ts';
import { INDENT, inlineText, literalBlock, readsAs } from './yaml-writing.ts';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** Where a value is or will be: the key of a map, or the index of a list. */
export interface Slot {
  parent: Collection;
  key: string | number;
  /** Undefined when the map has no such key of its own. */
  node: ParsedNode | undefined;
}

/** A value as text. `lines` go below `head`, indented one step more than the parent, which must be in block style. */
export interface Spelling {
  head: string;
  lines?: string[];
}

export interface Splice extends Span {
  text: string;
}

export function splice(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function columnOf(text: string, offset: number): number {
  return offset - (text.lastIndexOf('\n', offset - 1) + 1);
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function isJson(text: string): boolean {
  return /^\s*\{\s*"/.test(text);
}

/** Puts comments on lines of their own above the list item whose value begins at `start`. */
export function commentsAbove(text: string, start: number, comments: readonly string[]): Splice {
  const column = columnOf(text, start);
  const [, indent] = /^( *)(?:- +(?:&\S+ +)?)?$/.exec(text.slice(start - column, start)) ?? [];
  if (indent !== undefined)
    return { start: start - column, end: start - column, text: comments.map((each) => `${indent}${each}\n`).join('') };
  return { start, end: start, text: ['', ...comments, ''].join(`\n${' '.repeat(column)}`) };
}

function isBlockScalar(node: ParsedNode | undefined): boolean {
  return isScalar(node) && (node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED');
}

function lastItem(collection: Collection): ParsedNode | undefined {
  if (isSeq(collection)) return collection.items.at(-1);
  const pair = collection.items.at(-1);
  return pair?.value ?? pair?.key;
}

/** Where a value ends, without the comments and blank lines that the parser counts to it. */
export function contentEnd(text: string, node: ParsedNode): number {
  const last = (isMap(node) || isSeq(node)) && !node.flow ? lastItem(node) : undefined;
  if (last) return contentEnd(text, last);
  const [start, end] = node.range;
  return start + text.slice(start, end).trimEnd().length;
}

/** What a new value replaces, and the comment on that line, which stays. */
function placeOf(text: string, { parent, key, node }: Slot): Span & { lead: string; comment: string } {
  if (node) {
    const [start] = node.range;
    const end = contentEnd(text, node);
    const lead = text[start - 1] === ':' ? ' ' : '';
    if (parent.flow) return { start, end, lead, comment: '' };
    const firstLine = text.slice(start, lineEnd(text, start));
    const rest = isBlockScalar(node) ? firstLine.replace(/^\S+/, '') : text.slice(end, lineEnd(text, end));
    return { start, end: lineEnd(text, end), lead, comment: rest.replace(/^#/, ' #') };
  }
  const last = lastItem(parent);
  const end = last ? contentEnd(text, last) : parent.range[0] + 1;
  const first = isMap(parent) ? parent.items[0]?.key : undefined;
  const name = isScalar(first) && first.type === 'QUOTE_DOUBLE' ? JSON.stringify(key) : key;
  if (parent.flow) return { start: end, end, lead: `${last ? ', ' : ''}${name}: `, comment: '' };
  const start = lineEnd(text, end);
  return { start, end: start, lead: `\n${' '.repeat(columnOf(text, parent.range[0]))}${name}: `, comment: '' };
}

export function placed(text: string, slot: Slot, { head, lines = [] }: Spelling): Splice {
  const { lead, comment, start, end } = placeOf(text, slot);
  const indent = ' '.repeat(columnOf(text, slot.parent.range[0])) + INDENT;
  const body = lines.map((line) => `\n${line && indent}${line}`).join('');
  if (head !== '') return { start, end, text: lead + head + comment + body };
  // Nothing follows the colon, so no space does either.
  return {
    start: lead === '' ? text.slice(0, start).trimEnd().length : start,
    end,
    text: lead.trimEnd() + comment + body,
  };
}

export function put(text: string, slot: Slot, spelling: Spelling): string {
  const change = placed(text, slot, spelling);
  return splice(text, change, change.text);
}

/** The text from `start` to `end`, with splices that lie within it and do not overlap. */
export function spliced(text: string, { start, end }: Span, splices: readonly Splice[]): string {
  let [result, done] = ['', start];
  for (const each of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, each.start) + each.text;
    done = each.end;
  }
  return result + text.slice(done, end);
}

/** A comment indented below a block of text would become a part of it. */
function leavesRoomForBlock(text: string, slot: Slot): boolean {
  const next = /\n( *)\S/g;
  next.lastIndex = placeOf(text, slot).end;
  return (next.exec(text)?.[1]?.length ?? 0) < columnOf(text, slot.parent.range[0]) + INDENT.length;
}

/** In the style that the slot has where that can hold the value, and else in the plainest that can. */
export function spellText(text: string, slot: Slot, value: string): Spelling {
  const { parent, node } = slot;
  const flow = parent.flow ?? false;
  const style = isScalar(node) ? node.type : undefined;
  const wantsBlock = !flow && isMap(parent) && (value.includes('\n') || isBlockScalar(node));
  const block = wantsBlock && leavesRoomForBlock(text, slot) && literalBlock(value);
  if (block) return block;
  const quoted = `'${value.replaceAll("'", "''")}'`;
  if (style === 'QUOTE_SINGLE' && !/\p{C}/u.test(value) && readsAs(quoted, value, flow)) return { head: quoted };
  return { head: style === 'QUOTE_DOUBLE' ? JSON.stringify(value) : inlineText(value, flow) };
}
