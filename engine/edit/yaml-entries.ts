/** A map or list in YAML text, cut into entries that can be dropped, moved or added to along with their comments. */
import { isMap, type CST, type ParsedNode } from 'yaml';
import type { Span } from '../documents/problem.ts';
import { columnOf, contentEnd, lineEnd, type Collection, type Splice } from './yaml-splice.ts';
import { indented } from './yaml-writing.ts';

export interface Entry {
  /** What comes before it and is its own: the comments above, and in braces the white space too. */
  lead: string;
  body: Span;
  /** In braces, the comment after it on its line. In a block that is a part of the body. */
  tail: string;
}

/** An old entry with the text that it now has, or a new one as unindented lines. */
export type Part = { entry: Entry; text: string } | { entry: Entry | undefined; lines: string[] };

export interface Cut {
  entries: Entry[];
  /** Puts `parts`, of which there is at least one, in place of the entries. */
  join: (parts: readonly Part[]) => Splice;
}

/** Where each entry's first token is: a dash, an anchor, a key or a value. */
function startsOf(collection: Collection): number[] {
  const token = collection.srcToken;
  const items: CST.CollectionItem[] = token && 'items' in token ? token.items : [];
  return items.flatMap(({ start, key, value }) => {
    const mark = start.find(({ type }) => ['seq-item-ind', 'explicit-key-ind', 'anchor', 'tag'].includes(type));
    return (mark ?? key ?? value)?.offset ?? [];
  });
}

function endsOf(text: string, collection: Collection): number[] {
  const lasts: ParsedNode[] = isMap(collection)
    ? collection.items.map(({ key, value }) => value ?? key)
    : collection.items;
  return lasts.map((node) => contentEnd(text, node));
}

/** Comments below an entry that are indented further than it is are its last lines. */
function withTrailingComments(text: string, end: number, column: number): number {
  const comments = new RegExp(`(?:(?:\\n[ \\t]*(?=\\n))*\\n {${column + 1},}#[^\\n]*)*`, 'y');
  comments.lastIndex = lineEnd(text, end);
  comments.test(text);
  return comments.lastIndex;
}

/** The comment lines directly above the line that starts at `start`, if they are indented as far as `column`. */
function withCommentsAbove(text: string, start: number, column: number): number {
  let first = start;
  while (first > 0 && column > 0) {
    const previous = first - 1 - columnOf(text, first - 1);
    if (!text.startsWith(`${' '.repeat(column)}#`, previous)) break;
    first = previous;
  }
  return first;
}

function cutBlock(text: string, collection: Collection): Cut {
  const starts = startsOf(collection);
  const [first = 0] = starts;
  const column = columnOf(text, first);
  const indent = ' '.repeat(column);
  const afterDash = text.slice(first - column, first) !== indent;
  const start = afterDash ? first : withCommentsAbove(text, first - column, column);
  let done = start;
  const entries = endsOf(text, collection).map((end, index): Entry => {
    const body = { start: starts[index] ?? end, end: withTrailingComments(text, end, column) };
    const lead = text.slice(done, Math.max(done, body.start - column));
    done = body.end + 1;
    return { lead, body, tail: '' };
  });
  const join = (parts: readonly Part[]): Splice => {
    const texts = parts.map(
      (part) =>
        (part.entry?.lead ?? '') + ('text' in part ? indent + part.text : indented(part.lines, indent).join('\n')),
    );
    return { start, end: done - 1, text: afterDash ? texts.join('\n').trimStart() : texts.join('\n') };
  };
  return { entries, join };
}

/** The text between two entries in braces, without its comma: what ends the one's line, and what leads the other. */
function splitGap(gap: string): [tail: string, lead: string] {
  const bare = gap.replace(/#[^\n]*|,/g, (found) => (found === ',' ? '' : found));
  const newline = bare.indexOf('\n');
  return newline < 0 ? ['', bare] : [bare.slice(0, newline), bare.slice(newline)];
}

function cutFlow(text: string, collection: Collection): Cut {
  const [open, close] = [collection.range[0] + 1, contentEnd(text, collection) - 1];
  const [starts, ends] = [startsOf(collection), endsOf(text, collection)];
  const gaps = [...starts, close].map((start, index) => splitGap(text.slice(ends[index - 1] ?? open, start)));
  const entries = ends.map((end, index) => ({
    lead: gaps[index]?.[1] ?? '',
    body: { start: starts[index] ?? end, end },
    tail: gaps[index + 1]?.[0] ?? '',
  }));
  const spacing = (lead: string | undefined): string => /\n?[ \t]*$/.exec(lead ?? '')?.[0] ?? '';
  const opening = spacing(entries[0]?.lead);
  const between = spacing(entries[1]?.lead) || opening || ' ';
  const newline = `\n${' '.repeat(columnOf(text, starts[0] ?? open))}`;
  const join = (parts: readonly Part[]): Splice => {
    let tail = gaps[0]?.[0] ?? '';
    // A comment runs to the end of its line, so whatever follows one needs a line of its own.
    const after = (lead: string): string => tail + (tail.includes('#') && !lead.startsWith('\n') ? newline : lead);
    const texts = parts.map((part, index) => {
      const own = part.entry?.lead ?? '';
      const kept = own.includes('#') || (index > 0 && own.includes('\n'));
      const lead = after(kept ? own : index === 0 ? opening : between);
      tail = part.entry?.tail ?? '';
      return lead + ('text' in part ? part.text : part.lines.join(''));
    });
    return { start: open, end: close, text: texts.join(',') + after(gaps.at(-1)?.[1] ?? '') };
  };
  return { entries, join };
}

/** `collection` is not empty, and was parsed with its source tokens. */
export function cut(text: string, collection: Collection): Cut {
  return collection.flow ? cutFlow(text, collection) : cutBlock(text, collection);
}
