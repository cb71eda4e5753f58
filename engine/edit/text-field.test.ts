import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import type { FieldPath } from '../documents/model.ts';
import { openTextField, type Reach, type TextField } from './text-field.ts';

function pathOf(dotted: string): FieldPath {
  return dotted.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

function open(text: string, path: string): TextField {
  const field = openTextField(text, pathOf(path));
  if (!field.ok) throw new Error(field.message);
  return field.value;
}

function write(text: string, path: string, value: string, reach: Reach = 'here'): string {
  const written = open(text, path).write(value, reach);
  if (!written.ok) throw new Error(written.message);
  return written.value;
}

/** Every scalar by its path, with aliases written out. */
function scalars(text: string): Record<string, string> {
  const flatten = (value: unknown, path: string[]): [string, string][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]))
      : [[path.join('.'), String(value).trimEnd()]];
  return Object.fromEntries(flatten(parse(text, { merge: true }), []));
}

const STYLES = `# 1
steps:   # 2
  - { name: flow,   st: "a;" }  # 3
  - { name: bare, }
  - name: plain
    st: a; # 4
      # 5
  - name: literal
    st: | # 6
      a;
      b;

    # 7
    after: 1
  - name: folded
    st: >-
        a;
        b;
  - st:   # 8
    name: empty
  - name: absent # 9
  -   st: 'it''s'
  - st: TRUE
  - name: last
    inner:
      - text: |
          a;`;

const SHARED = `hold: &shut # 1
  steps:
    # 2
    - &one
      name: shut
      st: &code |
        a;
    - { name: bare }
stop: *shut # 3
abort: *shut
reset: { steps: [*one, { <<: *one, name: other }] }
merged:
  <<: *shut
  name: merged
code:
  - st: *code
`;

describe('a change', () => {
  test.each([
    ['steps.0.st', 'b;', '"a;" }', '"b;" }'],
    ['steps.1.st', 'b;', 'bare, }', 'bare, st: "b;", }'],
    ['steps.2.st', 'b := 1;', 'a; # 4', 'b := 1; # 4'],
    ['steps.3.st', 'c;', '# 6\n      a;\n      b;', '# 6\n      c;'],
    ['steps.6.st', 'a;\n\nb;', '# 9\n', '# 9\n    st: |\n      a;\n\n      b;\n'],
  ])('to %s touches nothing else', (path, value, before, after) => {
    expect(write(STYLES, path, value)).toBe(STYLES.replace(before, after));
  });

  test('back to the old value gives the old text', () => {
    const field = open(SHARED, 'stop.steps.0.st');
    field.write('b;', 'here');
    expect(field.write('a;\n', 'here')).toEqual({ ok: true, value: SHARED });
  });

  test('keeps JSON as JSON', () => {
    expect(JSON.parse(write('{\n  "a": { "name": "x" }\n}', 'a.st', "b;\n'c'"))).toEqual({
      a: { name: 'x', st: "b;\n'c'" },
    });
  });

  test('is refused where there is no such place', () => {
    expect(openTextField(STYLES, ['steps', 40, 'st'])).toMatchObject({ code: 'invalid-edit' });
    expect(openTextField(STYLES, ['steps'])).toMatchObject({ code: 'invalid-edit' });
    expect(openTextField('a: [', ['a'])).toMatchObject({ code: 'invalid-edit' });
  });

  const typed = fc.string({
    unit: fc.constantFrom(...'a \n\t:#\'"\\,{}[]-|>&*!%温1'.split(''), ': ', ' #', 'TRUE', 'null', '---', '\n  '),
  });
  const sharedPaths = ['hold', 'stop', 'abort', 'reset', 'merged'].flatMap((chart) =>
    [0, 1].map((at) => `${chart}.steps.${at}.st`),
  );

  test.each([
    ['of any style', STYLES, Array.from({ length: 10 }, (_, at) => `steps.${at}.st`)],
    ['that is shared', SHARED, [...sharedPaths, 'code.0.st']],
  ])('to a field %s reads back, and keeps all other values and every comment', (_, text, paths) => {
    fc.assert(
      fc.property(
        fc.constantFrom(...paths),
        typed,
        fc.constantFrom<Reach>('here', 'everywhere'),
        (path, value, reach) => {
          const field = open(text, path);
          fc.pre(value.trimEnd() !== field.value);
          const changed = [path, ...(reach === 'here' ? [] : field.sharedWith.map((other) => other.join('.')))];
          const result = write(text, path, value, reach);
          expect(scalars(result)).toEqual({
            ...scalars(text),
            ...Object.fromEntries(changed.map((at) => [at, value.trimEnd()])),
          });
          expect(result.match(/# \d$/gm)).toEqual(expect.arrayContaining([...text.match(/# \d$/gm)!]));
        },
      ),
      { seed: 12, numRuns: 300 },
    );
  });
});

describe('a chart that others are aliases of', () => {
  const text = 'hold: &shut\n  # why\n  steps: [{ st: a }]\n  # how\n  first: x\nstop: *shut\nabort: *shut\n';

  test('names them', () => {
    expect(open(text, 'stop.steps.0.st').sharedWith).toEqual([pathOf('hold.steps.0.st'), pathOf('abort.steps.0.st')]);
  });

  test('keeps its anchor when an alias is changed', () => {
    expect(write(text, 'stop.steps.0.st', 'b')).toBe(
      text.replace('stop: *shut', 'stop:\n  steps: [{ st: b }]\n  # how\n  first: x'),
    );
  });

  test('hands its anchor on when it is changed itself', () => {
    expect(write(text, 'hold.steps.0.st', 'b')).toBe(
      'hold:\n  # why\n  steps: [{ st: b }]\n  # how\n  first: x\nstop: &shut\n  steps: [{ st: a }]\n  # how\n  first: x\nabort: *shut\n',
    );
  });

  test('changes with them when that is asked for', () => {
    expect(write(text, 'abort.steps.0.st', 'b', 'everywhere')).toBe(text.replace('st: a', 'st: b'));
  });
});
