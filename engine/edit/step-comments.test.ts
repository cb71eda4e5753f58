import { expect, it } from 'vitest';
import { readDraft } from './draft.ts';
import { setAt } from './edit.ts';
import { beginHistory, withEdit } from './history.ts';
import { duplicateChildren } from './sequence/index.ts';
import { copy, cut, duplicate, paste, readCopied, writeCopied } from './structure/index.ts';

const HEAD = 'apiVersion: phaseline/v1\nkind: PhaseTemplate\nmetadata: { name: p }\nspec:\n  actionChart:\n';
const SOURCE = `${HEAD}    initialStep: a
    steps: # of the list
      # above a
      - name: a
        # below a

      # above b
      # step-timeout-optout: slow
      - name: b # beside b
        actionST: |
          MESSAGE('# no comment');
        # inside b
        subChart:
          initialStep: inner
          steps:
            - { name: inner } # beside inner
        # below b
      # above c
      - { name: c }
    # of the transitions
    transitions: [{ from: a, to: b }, { from: b, to: c }]
`;
const OF_B = ['# above b', '# beside b', '# inside b', '# below b', '# step-timeout-optout: slow', '# beside inner'];

const step = (index) => ['spec', 'actionChart', 'steps', index];
const open = (text) => beginHistory(text, readDraft(text).document!);
const commentsIn = (text: string): string[] => text.match(/(?<!')# .*/g) ?? [];

function pastedInto(text) {
  const copied = readCopied(writeCopied(copy(open(SOURCE).present.document, [step(1)]).value)).value;
  const history = open(text);
  return withEdit(history, paste(history.present.document, step(0), copied).value.document).present.text;
}

it.each([
  ['a block', '    initialStep: x\n    steps:\n      - name: x\n'],
  ['brackets', '    initialStep: x\n    steps: [{ name: x }] # mine\n'],
])('a step that is pasted into %s brings its own comments, and no others', (_, chart) => {
  const text = pastedInto(HEAD + chart);
  expect(commentsIn(text)).toEqual([...OF_B, ...commentsIn(chart)]);
  expect(readDraft(text, [], { comments: true }).document.spec.actionChart.steps).toMatchObject([
    { name: 'x' },
    { name: 'b', timeoutOptOut: 'slow', yamlComments: OF_B.slice(0, 4) },
  ]);
});

it('JSON gets none', () => {
  const json = JSON.stringify(readDraft(`${HEAD}    initialStep: x\n    steps: [{ name: x }]\n`).document);
  expect(pastedInto(json)).not.toContain('above b');
});

it('a cut and a paste lose none, a duplicate doubles them, and a rename adds none', () => {
  const start = open(SOURCE);
  const { document } = start.present;
  const { copied, edit } = cut(document, [step(1)]).value;
  const back = withEdit(withEdit(start, edit.document), paste(edit.document, edit.select, copied).value.document);
  expect(commentsIn(back.present.text).toSorted()).toEqual(commentsIn(SOURCE).toSorted());
  const doubled = withEdit(start, duplicate(document, [step(1)]).value.document);
  expect(commentsIn(doubled.present.text).toSorted()).toEqual([...commentsIn(SOURCE), ...OF_B].toSorted());
  const renamed = withEdit(start, setAt(document, [...step(1), 'name'], 'd'));
  expect(renamed.present.text).toBe(SOURCE.replace('name: b', 'name: d'));
});

it('a step above the phase keeps them too', () => {
  const history = open(`apiVersion: phaseline/v1
kind: OperationTemplate
metadata: { name: o }
spec:
  chart:
    initialStep: fill
    steps:
      - { name: fill, templateRef: p } # twice
`);
  const desk = { document: history.present.document, known: [readDraft(SOURCE).document] };
  const { document } = duplicateChildren(desk, [['spec', 'chart', 'steps', 0]]).value;
  expect(commentsIn(withEdit(history, document).present.text)).toEqual(['# twice', '# twice']);
});
