import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDraft } from './draft.ts';
import { getAt, isList, isRecord, setAt } from './edit.ts';
import { beginHistory, redo, undo, withEdit, withText } from './history.ts';
import { gestureChoices, makeGesture } from './testing/gestures.ts';
import { writeDocument } from './write-back.ts';

const examples = join(import.meta.dirname, '../../examples/phases');
const texts = [
  ...readdirSync(examples).map((file) => readFileSync(join(examples, file), 'utf8')),
  ...Array(8).fill(readFileSync(join(import.meta.dirname, 'fixtures/every-style.yaml'), 'utf8')),
];

const awkward = fc
  .string({
    unit: fc.constantFrom(...'a \n\t:#\'"\\,{}[]-|>&*!%温1'.split(''), ': ', ' #', 'TRUE', 'null', '---', '\n  '),
    maxLength: 12,
  })
  .filter((text) => text.trim() !== '');

function places(value, path = []) {
  const inner = isList(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return [path, ...inner.flatMap(([key, each]) => places(each, [...path, key]))];
}

/** Changes of the kinds that forms and gestures make, each at the places that it suits. */
const CHANGES = [
  [/\.(steps|transitions)\.\d+$/, (item, text) => ({ ...item, description: text })],
  [/\.steps\.\d+$/, (step, text) => ({ ...step, actionST: text })],
  [/\.steps\.\d+$/, (step, _, n) => ({ ...step, name: `renamed_${n}`, timeoutSeconds: n })],
  [/\.steps\.\d+$/, (step, _, n) => ({ ...step, timeoutOptOut: `reason ${n}` })],
  [/\.steps\.\d+$/, (step, _, n) => ({ ...step, subChart: { initialStep: `in_${n}`, steps: [{ name: `in_${n}` }] } })],
  [/\.steps$/, (steps, text, n) => steps.toSpliced(n % (steps.length + 1), 0, { name: `new_${n}`, actionST: text })],
  [
    /\.(steps|transitions|parameters|cmRoles)$/,
    (list, _, n) => (list.length > 1 ? list.toSpliced(n % list.length, 1) : list),
  ],
  [/\.(steps|transitions|parameters|cmRoles)$/, (list) => list.toReversed()],
  [
    /Chart$/,
    (chart, text) => ({
      ...chart,
      transitions: [...(chart.transitions ?? []), { from: 'a', to: 'b', conditionST: text }],
    }),
  ],
  [/\.(actionST|description|subChart|timeoutOptOut|transitions|(holding|stopping|resetting)Chart)$/, () => undefined],
] as const;

const edits = fc.array(fc.tuple(fc.constantFrom(...CHANGES), awkward, fc.nat(9_999)), { minLength: 1, maxLength: 8 });

function apply(document, [[where, change], text, n]) {
  const suited = places(document).filter((path) => where.test(path.join('.')));
  const path = suited[n % suited.length];
  return path ? setAt(document, path, change(getAt(document, path), text, n)) : document;
}

function withoutComments(document) {
  return JSON.parse(JSON.stringify(document, (key, value) => (key === 'yamlComments' ? undefined : value)));
}

/** After each change the text loads as the data, and undoing them all gives the first text to the letter. */
function expectLossless(text, changes) {
  let history = beginHistory(text, readDraft(text).document!);
  for (const change of changes) {
    history = withEdit(history, change(history.present.document));
    expect(readDraft(history.present.text).document).toEqual(withoutComments(history.present.document));
  }
  const last = history.present;
  expect(readDraft(writeDocument(last.document)).document).toEqual(withoutComments(last.document));
  for (const _ of changes) history = undo(history);
  expect(history.present.text).toBe(text);
  for (const _ of changes) history = redo(history);
  expect(history.present).toBe(last);
}

it('any gestures on the chart are written without loss, and undo to the start', () => {
  const made = (choice) => (document) => {
    const verdict = makeGesture(document, choice);
    return verdict.ok ? verdict.value.document : document;
  };
  fc.assert(
    fc.property(fc.constantFrom(...texts), gestureChoices, (text, choices) => expectLossless(text, choices.map(made))),
    { seed: 20_260_104, numRuns: 40 },
  );
});

it('so are any changes to fields and lists', () => {
  fc.assert(
    fc.property(fc.constantFrom(...texts), edits, (text, script) => {
      expectLossless(
        text,
        script.map((edit) => (document) => apply(document, edit)),
      );
    }),
    { seed: 20_260_102, numRuns: 100 },
  );
});

it('an edit that removes nothing loses no comment', () => {
  const adding = fc.tuple(
    fc.constantFrom(...[0, 1, 2, 5, 7, 8].map((index) => CHANGES[index]!)),
    awkward,
    fc.nat(9_999),
  );
  fc.assert(
    fc.property(fc.constantFrom(...texts), adding, (text, edit) => {
      const history = beginHistory(text, readDraft(text).document!);
      const written = withEdit(history, apply(history.present.document, edit)).present.text;
      expect(text.match(/# .*/g)!.filter((comment) => !written.includes(comment))).toEqual([]);
    }),
    { seed: 20_260_103, numRuns: 200 },
  );
});

it('the keystrokes in one field are one undo, and leave no trace when taken back', () => {
  const start = beginHistory(texts[0], readDraft(texts[0]).document!);
  const path = ['spec', 'description'];
  const typed = ['a', 'a: b', getAt(start.present.document, path)].reduce(
    (history, value) => withEdit(history, setAt(history.present.document, path, value), { group: 'description' }),
    start,
  );
  expect([typed.past.length, typed.present.text]).toEqual([1, texts[0]]);
});

it('text that does not load is kept, and the data waits for it', () => {
  const start = beginHistory(texts[0], readDraft(texts[0]).document!);
  const broken = withText(start, 'spec: [');
  expect(broken.present).toMatchObject({ waiting: true, text: 'spec: [', document: start.present.document });
  expect(withEdit(broken, setAt(start.present.document, ['spec', 'description'], 'lost'))).toBe(broken);
  expect(withText(broken, texts[1]).present.waiting).toBe(false);
});

it('text that YAML cuts short is warned of until its own field is changed', () => {
  const text = texts[0].replace(/^ {2}description: .*/m, '  description: Charge tank #2');
  const edited = (history, field) => withEdit(history, setAt(history.present.document, ['spec', field], 'other'));
  const start = beginHistory(text, readDraft(text).document!);
  const warning = { code: 'text-lost', severity: 'warning', path: ['spec', 'description'] };
  expect(edited(start, 'functionsST').present.lostText).toMatchObject([warning]);
  expect(edited(start, 'description').present.lostText).toEqual([]);
});
