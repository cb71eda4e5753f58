/** Files for the loader: YAML's grammar at random, documents shaped by their schemas, and good ones that were damaged. */
import fc from 'fast-check';
import { stringify } from 'yaml';
import { z } from 'zod';
import { SCHEMAS } from '../../documents/schemas.ts';

export const junk = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.constantFrom('', '\n', '\r', '\t', '\n---\n', '\n...\n', ': ', '- ', '? ', '&a ', '<<: ', '%YAML 1.1\n---\n'),
  fc.constantFrom(...`[ ] { } , " ' \\ *a ! | > # ~ 1e999 [] {} a b __proto__`.split(' ')),
);

const { node } = fc.letrec<{ node: string; bare: string }>((tie) => {
  const key = fc.oneof(
    fc.constantFrom('<<', 'kind', 'spec', 'metadata', 'name', 'class', '__proto__', ''),
    tie('node'),
  );
  const pair = fc.tuple(fc.constantFrom('', '? '), key, tie('node')).map(([mark, a, b]) => `${mark}${a} : ${b}`);
  const items = fc.array(fc.oneof(pair, tie('node')), { maxLength: 3 });
  const block = (lines: string[]): string => lines.map((line) => `\n${line}`.replaceAll('\n', '\n  ')).join('');
  const marks = ['', '', '', '', '', '', '&a ', '&b ', '!!str ', '!!set ', '!!omap ', '!!binary ', '!!merge ', '! '];
  return {
    node: fc.tuple(fc.constantFrom(...marks), tie('bare')).map((parts) => parts.join('')),
    bare: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        '',
        'Unit',
        '~',
        '0x1F',
        '.nan',
        '2030-01-01',
        '"\\U0001F600"',
        "'a''b'",
        '*a',
        '*b',
        '|+\n    a',
      ),
      items.map((each) => `[${each.join(', ')}]`),
      items.map((each) => `{${each.join(', ')}}`),
      items.map((each) => block(each.map((item) => `- ${item}`))),
      fc.array(pair, { maxLength: 3 }).map(block),
    ),
  };
});

export const grammaticalYaml = fc
  .tuple(fc.constantFrom('', '%YAML 1.1\n---\n', 'kind: Unit\nanchors: [&a {}, &b x]\nspec: '), node)
  .map((parts) => parts.join(''));

/** So few that documents, steps and variables find each other. */
const NAMES = ['a', 'a', 'a', 'b', 'b', 'c'];
const TEXTS = ['', 'A', 'a/b', 'a.b', '__proto__', 'constructor', '1m', 'i=1', 'opc.tcp://plc:4840', "WRITE('a', b);"];
const word = fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...NAMES) }, fc.constantFrom(...TEXTS));
const st = fc.constantFrom('', 'TRUE', 'a.T > b', "READ('a.b')", "b := READ('a');", 'WAIT(a);');

function valuesOf(schema: z.core.$ZodType, depth: number): fc.Arbitrary<unknown> {
  if (schema instanceof z.ZodOptional)
    return fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, valuesOf(schema.unwrap(), depth));
  if (schema instanceof z.ZodLazy) return depth > 0 ? valuesOf(schema.unwrap(), depth - 1) : fc.constant(undefined);
  if (schema instanceof z.ZodNullable) return fc.option(valuesOf(schema.unwrap(), depth));
  if (schema instanceof z.ZodUnion) return fc.oneof(...schema.options.map((option) => valuesOf(option, depth)));
  if (schema instanceof z.ZodArray) return fc.array(valuesOf(schema.element, depth), { maxLength: 2 });
  if (schema instanceof z.ZodRecord) return fc.dictionary(word, valuesOf(schema.valueType, depth), { maxKeys: 2 });
  if (schema instanceof z.ZodEnum) return fc.constantFrom(...schema.options);
  if (schema instanceof z.ZodBoolean) return fc.boolean();
  if (schema instanceof z.ZodNumber) return fc.constantFrom(1, 1, 2, 2, 0, -1, 0.5, 1e9);
  if (!(schema instanceof z.ZodObject)) return word;
  const fields = Object.entries<z.core.$ZodType>(schema.shape);
  return fc.record(
    Object.fromEntries(
      fields.map(([name, field]) => [name, name.endsWith('ST') ? fc.option(st) : valuesOf(field, depth)]),
    ),
  );
}

const style = fc.constantFrom<(data: unknown) => string>(
  (data) => stringify(data),
  (data) => stringify(data, { collectionStyle: 'flow' }),
  (data) => JSON.stringify(data),
);
const shaped = fc.oneof(...Object.values(SCHEMAS).map((schema) => valuesOf(schema, 1)));

export const shapedDocuments = fc
  .tuple(fc.array(shaped, { minLength: 1, maxLength: 3 }), style)
  .map(([documents, write]) => documents.map(write).join('\n---\n'));

type Damage = (parts: string[], at: number, other: string) => string[];

const DAMAGES: Damage[] = [
  (parts, at) => parts.toSpliced(at, 1),
  (parts, at) => parts.slice(0, at),
  (parts, at, other) => parts.with(at, other),
  (parts, at, other) => parts.toSpliced(at, 0, other),
];

/** A few of a sample's words or lines are lost, or replaced or joined by junk or by another of them. */
export function damaged(samples: string[]): fc.Arbitrary<string> {
  const anywhere = fc.noBias(fc.nat());
  const edit = fc.tuple(
    fc.constantFrom(/(\W)/, /(?<=\n)/),
    fc.constantFrom(...DAMAGES),
    anywhere,
    fc.oneof(junk, anywhere),
  );
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 3 })).map(([sample, edits]) =>
    edits.reduce((text, [border, damage, at, other]) => {
      const parts = text.split(border).filter(Boolean);
      if (parts.length === 0) return text;
      return damage(
        parts,
        at % parts.length,
        typeof other === 'string' ? other : (parts[other % parts.length] ?? ''),
      ).join('');
    }, sample),
  );
}
