/** New YAML, as an author would have typed it. */
import { isMap, isScalar, parseDocument } from 'yaml';
import { isList, isRecord } from './edit.ts';

export const INDENT = '  ';

/** The order in which fields read best, whatever they are fields of. */
const FIELD_ORDER = [
  'apiVersion kind metadata spec name class phase recipe type from to description scope templateRef phaseTemplateRef',
  'waitForAction timeoutSeconds holdAfterSeconds onControlGap continuous pausePoint verifyPrompts',
  'default minValue maxValue writable momentary initial value unit unitClass nodeId defaultTag controlModules cmRoles',
  'parameters outputs holdWhen functionsST tags services writeDelay script actionST importNotes subChart',
  'conditionST interlock priority branches convergeAt initialStep steps transitions divergences',
  'chart procedure actionChart holdingChart restartingChart stoppingChart abortingChart resettingChart safeStateChart connection simulation',
].flatMap((line) => line.split(' '));

/** Their maps go on lines of their own, however short, because they tend to grow. */
const SPREAD_OUT = new Set(['spec', 'steps', 'script', 'divergences', 'importNotes']);
const LONGEST_FLOW = 110;

/** A draft keeps these in comments. */
const NO_FIELDS = new Set(['timeoutOptOut', 'yamlComments']);

export function rankOf(field: string): number {
  const rank = FIELD_ORDER.indexOf(field);
  return rank < 0 ? FIELD_ORDER.length : rank;
}

/** The fields that are written. */
export function fieldsOf(record: Record<string, unknown>): [string, unknown][] {
  return Object.entries(record).filter(([key, value]) => value !== undefined && !NO_FIELDS.has(key));
}

function orderedFields(record: Record<string, unknown>): [string, unknown][] {
  const fields = fieldsOf(record);
  // Keys that are the author's own, such as tags, keep the author's order.
  return fields.every(([key]) => FIELD_ORDER.includes(key)) ? fields.sort(([a], [b]) => rankOf(a) - rankOf(b)) : fields;
}

/** Whether YAML, given `spelling` as the value of a field, finds exactly `value` there. */
export function readsAs(spelling: string, value: string, inFlow: boolean): boolean {
  const { errors, warnings, contents } = parseDocument(inFlow ? `{ k: ${spelling} }` : `k: ${spelling}\n`);
  const read = isMap(contents) && contents.items.length === 1 ? contents.items[0]?.value : undefined;
  return errors.length + warnings.length === 0 && isScalar(read) && read.value === value;
}

/** A literal block, as its header and its lines without their indentation. Null for text that it cannot hold. */
export function literalBlock(value: string): { head: string; lines: string[] } | null {
  const head = `|${/^\s/.test(value) ? INDENT.length : ''}${value.endsWith('\n') ? '' : '-'}`;
  const lines = value.replace(/\n$/, '').split('\n');
  const spelling = [head, ...indented(lines)].join('\n');
  return !/[\r\uFEFF]|\s\n$|^\s*$|[ \t]$/.test(value) && readsAs(spelling, value, false) ? { head, lines } : null;
}

export function inlineText(value: string, inFlow: boolean): string {
  const plain = /^[\p{L}_][\p{L}\p{N}_./-]*$/u.test(value) && !/^(?:true|false|null)$/i.test(value);
  const safe = plain || (/^[^\p{C}#]+$/u.test(value) && value !== '<<' && readsAs(value, value, inFlow));
  return safe ? value : JSON.stringify(value);
}

export function flowText(value: unknown): string {
  if (isList(value)) return `[${value.map(flowText).join(', ')}]`;
  if (!isRecord(value)) return typeof value === 'string' ? inlineText(value, true) : String(value);
  const fields = orderedFields(value).map(([key, field]) => `${inlineText(key, true)}: ${flowText(field)}`);
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
}

export function indented(lines: readonly string[], indent: string = INDENT): string[] {
  return lines.map((line) => line && indent + line);
}

/** It holds a chart or several lines of text, which are unreadable in braces. */
export function needsLines(value: unknown): boolean {
  if (typeof value === 'string') return value.trimEnd().includes('\n');
  if (isList(value)) return value.some(needsLines);
  return isRecord(value) && ('steps' in value || Object.values(value).some(needsLines));
}

function onOneLine(value: unknown, field: string): string | null {
  if (!isList(value) && !isRecord(value)) return typeof value === 'string' ? inlineText(value, false) : String(value);
  const inner = isList(value) ? value : fieldsOf(value).map(([, each]) => each);
  if (inner.length === 0) return flowText(value);
  if (SPREAD_OUT.has(field) || needsLines(value) || (isList(value) && inner.some(isRecord))) return null;
  const text = flowText(value);
  return text.length <= LONGEST_FLOW ? text : null;
}

export function blockLines(value: unknown, field: string): string[] {
  if (isList(value)) return value.flatMap((item) => itemLines(item, field));
  return isRecord(value) ? orderedFields(value).flatMap(([key, each]) => fieldLines(key, each)) : [];
}

export function fieldLines(field: string, value: unknown): string[] {
  const key = inlineText(field, false);
  const block = typeof value === 'string' && value.includes('\n') ? literalBlock(value) : null;
  if (block) return [`${key}: ${block.head}`, ...indented(block.lines)];
  const line = onOneLine(value, field);
  return line === null ? [`${key}:`, ...indented(blockLines(value, field))] : [`${key}: ${line}`];
}

/** An item of the list that is the value of `field`. */
export function itemLines(item: unknown, field: string): string[] {
  const line = onOneLine(item, field);
  const [first = '', ...rest] = line === null ? blockLines(item, field) : [line];
  return [`- ${first}`, ...indented(rest)];
}
