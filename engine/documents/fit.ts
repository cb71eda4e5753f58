/**
 * Reads a source tree by a schema. It always gives data of the schema's shape, with a stand-in wherever a required
 * value is unusable, so that a mistake in one field hides no mistake in another.
 */
import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { Damage } from './damage.ts';
import type { FieldPath } from './model.ts';
import { nearest } from './nearest.ts';
import type { Finding } from './problem.ts';
import { showValue } from './scalar.ts';
import { bare, descriptionOf, longFormOf, standIn, verbsOf, type Schema, type Shape } from './schema-forms.ts';
import { type SourceEntry, type SourceMap, type SourceNode, type SourceScalar, toPlain } from './source-tree.ts';
import { didYouMean, listOf, nearestField, quote, retypingHint, unquoted } from './spelling.ts';
import { fieldMeantBy, misplacedFields, unknownField } from './unknown-field.ts';

export interface Misfit extends Finding {
  /** The mistake is in the field's name, not its value. */
  inKey?: boolean;
}

export interface Fitted<Data> {
  data: Data;
  misfits: Misfit[];
  damage: Damage;
}

export function fit<Data>(root: SourceNode, schema: z.ZodType<Data>): Fitted<Data> {
  const reader = new Reader();
  const data = (reader.read(root, schema, []) ?? standIn(schema)) as Data;
  return { data, misfits: reader.misfits, damage: reader.damage };
}

class Reader {
  readonly misfits: Misfit[] = [];
  readonly damage = new Damage();

  /** Undefined when the value is unusable, which has then been reported. */
  read(node: SourceNode, schema: Schema, path: FieldPath): unknown {
    if (this.misfits.length > LIMITS.errorsPerDocument) return undefined;
    if (schema instanceof z.ZodOptional || schema instanceof z.ZodLazy) return this.read(node, schema.unwrap(), path);
    if (schema instanceof z.ZodNullable) return isEmpty(node) ? null : this.read(node, schema.unwrap(), path);
    if (schema instanceof z.ZodUnknown) return toPlain(node);
    if (schema instanceof z.ZodArray) {
      if (node.kind !== 'list')
        return this.#refuse(node, path, 'a list', 'Put it in [ ], or start each item with "- ".');
      return node.items.map(
        (item, index) => this.read(item, schema.element, [...path, index]) ?? standIn(schema.element),
      );
    }
    if (schema instanceof z.ZodObject) {
      if (node.kind === 'map') return this.#object(node, schema.shape, path);
      return this.#refuse(
        node,
        path,
        `a map with fields such as ${listOf(Object.keys(schema.shape).slice(0, 2), 'and')}`,
      );
    }
    if (schema instanceof z.ZodRecord) {
      return node.kind === 'map' ? this.#record(node, schema, path) : this.#refuse(node, path, 'a map of name: value');
    }
    const verbs = verbsOf(schema);
    if (verbs) return this.#verb(node, verbs, path);
    const longForm = longFormOf(schema);
    return longForm && node.kind === 'map' ? this.#object(node, longForm, path) : this.#scalar(node, schema, path);
  }

  #scalar(node: SourceNode, schema: Schema, path: FieldPath): unknown {
    const choices = schema instanceof z.ZodEnum ? schema.options.map(String) : undefined;
    const expected = (): string => (choices ? listOf(choices, 'or') : descriptionOf(schema));
    if (node.kind !== 'scalar' || node.value === null) {
      return this.#refuse(
        node,
        path,
        expected(),
        expected() === 'text' ? 'Put text that holds ": " or starts with { or [ in quotes.' : undefined,
      );
    }
    const { value, written } = node;
    if (choices) {
      const choice = choices.find((option) => option.toLowerCase() === written.trim().toLowerCase());
      return choice ?? this.#refuse(node, path, expected(), didYouMean(nearestField(written, choices)));
    }
    if (z.safeParse(schema, value).success) return value;
    const other = typeof value === 'string' ? unquoted(value) : written;
    // .inf and .nan are numbers gone wrong, not text.
    const finite = typeof value !== 'number' || Number.isFinite(value);
    if (finite && z.safeParse(schema, other).success) return other;
    return this.#refuse(node, path, expected(), retypingHint(written, path.at(-1)));
  }

  #object(node: SourceMap, shape: Shape, path: FieldPath): Record<string, unknown> {
    const { entries, hasStrays } = this.#sortFields(node, shape, path);
    const data: Record<string, unknown> = {};
    for (const field in shape) {
      const [schema, entry] = [shape[field], entries.get(field)];
      if (!schema) continue;
      const optional = schema instanceof z.ZodOptional;
      if (entry && !isAbsent(entry.value, schema)) {
        const value = this.#entry(entry, schema, [...path, field]);
        if (value !== undefined) data[field] = value;
        else if (!optional) data[field] = standIn(schema);
      } else if (!optional) {
        // An unknown field beside a missing one is most likely that one, by another name.
        if (!hasStrays) this.#missing(field, [...path, field]);
        this.damage.add([...path, field]);
        data[field] = standIn(schema);
      }
    }
    return data;
  }

  /** Reports unknown fields. One that is a slip for an absent field is read as that field. */
  #sortFields(
    node: SourceMap,
    shape: Shape,
    path: FieldPath,
  ): { entries: Map<string, SourceEntry>; hasStrays: boolean } {
    let { entries } = node;
    let hasStrays = false;
    for (const [key, entry] of node.entries) {
      if (Object.hasOwn(shape, key) || this.misfits.length > LIMITS.errorsPerDocument) continue;
      const fields = Object.keys(shape);
      const misplaced = misplacedFields(node.entries, fields);
      if (misplaced?.keys.includes(key)) {
        if (key === misplaced.keys[0]) this.misfits.push({ ...misplaced.finding, path: [...path, key], inKey: true });
        this.damage.add([...path, key]);
        continue;
      }
      const absent = fields.filter((field) => !entries.has(field));
      const meant = fieldMeantBy(key, absent);
      this.misfits.push({
        ...unknownField(key, meant ?? nearest(key, fields), fields),
        path: [...path, key],
        inKey: true,
      });
      const schema = meant === undefined ? undefined : shape[meant];
      if (meant !== undefined && schema && couldBe(entry.value, schema)) {
        entry.readAs = meant;
        entries = new Map(entries).set(meant, entry);
      } else if (key !== 'qualifier') {
        this.damage.add([...path, key], entry.value);
        if (meant !== undefined) this.damage.add([...path, meant]);
        hasStrays = true;
      }
    }
    return { entries, hasStrays };
  }

  #missing(field: string, path: FieldPath): void {
    if (field !== 'initialStep')
      this.misfits.push({ code: 'schema', message: `The field "${field}" is missing`, path });
    else {
      const hint = 'Add initialStep, with the name of the first step.';
      this.misfits.push({
        code: 'initial-step-missing',
        message: 'The chart does not say where it starts',
        hint,
        path,
      });
    }
  }

  #record(node: SourceMap, schema: z.ZodRecord, path: FieldPath): Record<string, unknown> {
    const pairs: [string, unknown][] = [];
    for (const [key, entry] of node.entries) {
      const entryPath = [...path, key];
      if (!z.safeParse(schema.keyType, key).success) {
        const message = `${quote(key)} must be ${descriptionOf(schema.keyType)}`;
        this.misfits.push({ code: 'schema', message, path: entryPath, inKey: true });
      }
      let value: unknown;
      if (!isEmpty(entry.value)) value = this.#entry(entry, schema.valueType, entryPath) ?? standIn(schema.valueType);
      else if (schema.valueType instanceof z.ZodObject) {
        value = this.read({ ...entry.key, kind: 'map', entries: new Map() }, schema.valueType, entryPath);
      }
      if (value !== undefined) pairs.push([key, value]);
    }
    return Object.fromEntries(pairs);
  }

  #entry({ value, cutOff }: SourceEntry, schema: Schema, path: FieldPath): unknown {
    if (cutOff === undefined || value.kind !== 'scalar') return this.read(value, schema, path);
    const whole = value.written + cutOff;
    const message = `Inside { } a comma ends a value, so ${quote(whole)} is cut short`;
    const hint = retypingHint(whole, undefined) ?? 'Put the whole value in quotes, or give the next field its value.';
    this.misfits.push({ code: 'schema', message, hint, path });
    this.damage.add(path);
    this.damage.addWords(whole);
    return undefined;
  }

  #verb(node: SourceNode, verbs: ReadonlyMap<string, Shape>, path: FieldPath): unknown {
    const names = [...verbs.keys()];
    const hint = `The verbs are ${listOf(names, 'and')}.`;
    if (node.kind !== 'map' || node.entries.size === 0)
      return this.#refuse(node, path, 'a verb with its value, such as command: Start', hint);
    const keys = [...node.entries.keys()];
    const [verb, second] = keys.filter((key) => verbs.has(key));
    const shape = verbs.get(verb ?? keys.map((key) => nearest(key, names)).find(Boolean) ?? '');
    if (shape && second === undefined) return this.#object(node, shape, path);
    const [key = ''] = second === undefined ? keys : [second];
    const wording =
      second === undefined
        ? { message: `Unknown verb ${quote(key)}`, hint }
        : {
            message: `"${verb}" and "${second}" are two verbs in one item`,
            hint: 'Start each verb with its own "- ".',
          };
    this.misfits.push({ code: 'schema', ...wording, path: [...path, key], inKey: true });
    this.damage.add(path, node);
    return undefined;
  }

  #refuse(node: SourceNode, path: FieldPath, expected: string, hint?: string): undefined {
    const found = node.kind === 'scalar' ? showScalar(node) : `a ${node.kind}`;
    this.misfits.push({ code: 'schema', message: `${subjectOf(path)} must be ${expected}, not ${found}`, hint, path });
    this.damage.add(path, node);
    return undefined;
  }
}

/** Whether a value is of the right sort for a field, whatever mistakes it has inside. */
function couldBe(node: SourceNode, schema: Schema): boolean {
  const inner = bare(schema);
  if (node.kind === 'list') return inner instanceof z.ZodArray;
  if (node.kind === 'map')
    return [z.ZodObject, z.ZodRecord, z.ZodNullable].some((type) => inner instanceof type) || !!longFormOf(inner);
  return new Reader().read(node, schema, []) !== undefined;
}

function isEmpty(node: SourceNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}

/** An empty value is no value, except where null or '' means something. */
function isAbsent(node: SourceNode, schema: Schema): boolean {
  if (node.kind !== 'scalar' || (node.value !== null && node.value !== '')) return false;
  return !z.safeParse(schema, node.value).success;
}

function subjectOf(path: FieldPath): string {
  const last = path.at(-1);
  return typeof last === 'number' ? `Item ${last + 1} of ${quote(String(path.at(-2)))}` : quote(last ?? 'document');
}

function showScalar({ value, written }: SourceScalar): string {
  if (value === null) return 'empty';
  return typeof value === 'string' ? quote(written) : showValue(value);
}
