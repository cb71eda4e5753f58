/** YAML or JSON as a tree that remembers where each value was written. An alias shares its anchor's node. */
import { isAlias, isMap, isScalar, type ParsedNode, type Scalar as YamlScalar, type YAMLMap } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Scalar } from './model.ts';
import type { ProblemCode, Span } from './problem.ts';

export interface SourceScalar extends Span {
  kind: 'scalar';
  value: Scalar | null;
  /** As it was typed, for when a number such as `1.10` turns out to be meant as text. */
  written: string;
  style: YamlScalar.Type;
}

export interface SourceList extends Span {
  kind: 'list';
  items: SourceNode[];
}

export interface SourceEntry {
  key: Span;
  value: SourceNode;
  /** The field that this misspelt key was taken for. */
  readAs?: string;
  /** What a comma inside `{ }` cut off this unquoted value. */
  cutOff?: string;
}

export interface SourceMap extends Span {
  kind: 'map';
  entries: Map<string, SourceEntry>;
}

export type SourceNode = SourceScalar | SourceList | SourceMap;

/** A mistake in the text itself, which has no path in the data. */
export interface TextFault extends Span {
  code: ProblemCode;
  message: string;
  hint?: string;
}

export interface SourceTree {
  /** Null when a fault leaves nothing that can be trusted. */
  root: SourceNode | null;
  faults: TextFault[];
  hasAliases: boolean;
}

export const TOO_DEEP = `Lists and maps are nested deeper than the limit of ${LIMITS.documentDepth}`;

/** What a value takes to write out, besides its own text. */
const NODE_BYTES = 10;

/** What the aliases of one file have stood for so far. Many small documents could otherwise each be a bomb. */
export interface AliasTally {
  bytes: number;
}

function emptyAt(offset: number): SourceScalar {
  return { kind: 'scalar', value: null, written: '', style: 'PLAIN', start: offset, end: offset };
}

export function buildTree(contents: ParsedNode, text: string, aliases: AliasTally): SourceTree {
  const builder = new TreeBuilder(text, aliases);
  const before = aliases.bytes;
  const root = builder.build(contents, 0);
  // Nothing of a refused document is written out, and its neighbours are not to blame.
  if (builder.gaveUp) aliases.bytes = before;
  return { root: builder.gaveUp ? null : root, faults: builder.faults, hasAliases: builder.hasAliases };
}

class TreeBuilder {
  readonly faults: TextFault[] = [];
  gaveUp = false;
  hasAliases = false;
  readonly #text: string;
  readonly #aliases: AliasTally;
  readonly #anchors = new Map<string, { node: SourceNode; bytes: number; height: number }>();
  /** The size so far with every alias written out, which is what all later work costs. */
  #bytes = 0;
  #deepest = 0;

  constructor(text: string, aliases: AliasTally) {
    this.#text = text;
    this.#aliases = aliases;
  }

  build(yaml: ParsedNode, depth: number): SourceNode {
    const span = { start: yaml.range[0], end: yaml.range[1] };
    if (this.gaveUp) return emptyAt(span.start);
    if (isAlias(yaml)) return this.#follow(yaml.source, span, depth);
    const [bytesBefore, deepestBefore] = [this.#bytes, this.#deepest];
    this.#bytes += NODE_BYTES;
    this.#deepest = depth;
    let node: SourceNode;
    if (isScalar(yaml)) {
      node = scalarOf(yaml);
      this.#bytes += node.written.length;
    } else if (isMap(yaml)) {
      node = this.#map(yaml, depth);
    } else {
      const items = yaml.items.map((item) => this.build(item, depth + 1));
      node = { kind: 'list', items, start: span.start, end: yaml.flow ? span.end : this.#contentEnd(span) };
    }
    if (yaml.anchor !== undefined) {
      this.#anchors.set(yaml.anchor, { node, bytes: this.#bytes - bytesBefore, height: this.#deepest - depth });
    }
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return node;
  }

  #contentEnd({ start, end }: Span): number {
    let last = end;
    while (last > start && this.#text.charCodeAt(last - 1) <= 32) last--;
    return last;
  }

  #follow(name: string, span: Span, depth: number): SourceNode {
    this.hasAliases = true;
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const hint = 'An alias comes after the whole of its anchor, in the same document.';
      return this.#giveUp({
        code: 'yaml-syntax',
        message: `No anchor &${name} comes before this alias`,
        hint,
        ...span,
      });
    }
    this.#bytes += anchor.bytes;
    this.#deepest = Math.max(this.#deepest, depth + anchor.height);
    if ((this.#aliases.bytes += anchor.bytes) > LIMITS.aliasBytes) {
      const message = `Written out, the aliases of this file are larger than the limit of ${LIMITS.aliasBytes / 2 ** 20} MB`;
      return this.#giveUp({ code: 'limit-exceeded', message, ...span });
    }
    if (this.#deepest > LIMITS.documentDepth)
      return this.#giveUp({ code: 'limit-exceeded', message: TOO_DEEP, ...span });
    return anchor.node;
  }

  #giveUp(fault: TextFault): SourceNode {
    if (!this.gaveUp) this.faults.push(fault);
    this.gaveUp = true;
    return emptyAt(fault.start);
  }

  #map(yaml: YAMLMap.Parsed, depth: number): SourceNode {
    const entries = new Map<string, SourceEntry>();
    const merged: SourceNode[] = [];
    let previous: SourceEntry | undefined;
    for (const pair of yaml.items) {
      const key = this.build(pair.key, depth + 1);
      if (key.kind !== 'scalar') {
        const [message, hint] = ['A key must be a name', 'Put text that starts with { or [ in quotes.'];
        return this.#giveUp({ code: 'yaml-syntax', message, hint, start: key.start, end: key.end });
      }
      if (yaml.flow && !pair.value && previous?.value.kind === 'scalar' && previous.value.style === 'PLAIN') {
        previous.cutOff = this.#text.slice(previous.value.end, key.end);
        continue;
      }
      const value = pair.value ? this.build(pair.value, depth + 1) : emptyAt(key.end);
      previous = { key, value };
      if (key.written === '<<' && key.style === 'PLAIN') {
        for (const source of value.kind === 'list' ? value.items : [value]) merged.push(source);
      } else if (entries.has(key.written)) {
        const message = `"${key.written}" is given twice`;
        const hint = key.written === 'apiVersion' ? 'Put a line with --- between two documents.' : 'Keep one of them.';
        return this.#giveUp({ code: 'yaml-syntax', message, hint, start: key.start, end: key.end });
      } else {
        entries.set(key.written, previous);
      }
    }
    for (const source of merged) {
      if (source.kind !== 'map') {
        return this.#giveUp({
          code: 'yaml-syntax',
          message: '<< merges only maps',
          start: source.start,
          end: source.end,
        });
      }
      for (const [name, entry] of source.entries) if (!entries.has(name)) entries.set(name, entry);
    }
    const [start, end] = yaml.range;
    return { kind: 'map', entries, start, end: yaml.flow ? end : this.#contentEnd({ start, end }) };
  }
}

function scalarOf(yaml: YamlScalar.Parsed): SourceScalar {
  const { value, source, range } = yaml;
  const known = value === null || typeof value === 'boolean' || typeof value === 'number';
  const style = yaml.type ?? 'PLAIN';
  return { kind: 'scalar', value: known ? value : source, written: source, style, start: range[0], end: range[1] };
}

export function entryOf(node: SourceNode | undefined, field: string): SourceEntry | undefined {
  if (node?.kind !== 'map') return undefined;
  const entry = node.entries.get(field);
  if (entry) return entry;
  for (const other of node.entries.values()) if (other.readAs === field) return other;
  return undefined;
}

export function toPlain(node: SourceNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toPlain);
  return Object.fromEntries([...node.entries].map(([name, entry]) => [name, toPlain(entry.value)]));
}
