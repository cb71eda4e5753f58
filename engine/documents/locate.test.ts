import { expect, test } from 'vitest';
import { admitted, chart, marks, phase, problems } from '../admission/testing/documents.ts';

const withAction = (action: string): string =>
  phase(
    `actionChart:\n  initialStep: a\n  steps:\n    - name: a\n      actionST: ${action.replaceAll('\n', '\n        ')}`,
  );

test.each([
  ['plain', 'x := 1; y := oops;'],
  ['plain, over several lines', 'x := 1;\n\n  y :=\noops;'],
  ['single-quoted', "'x := ''it$''s''; y := oops;'"],
  ['double-quoted', String.raw`"x := \"\u00b0C \U0001F600 \\\";\n\ty\x20:= oops;"`],
  ['double-quoted, with escaped line ends', '"long\\\n  er := 1;\\\n\\ y := oops;"'],
  ['literal', "| # a comment\n\nx := '😀'; (* # *)\n  y := oops;\n"],
  ['literal, with an indentation indicator', '|2-\n  x := 1;\ny := oops;'],
  ['folded', '>\nx :=\n1;\n\n  z := 2;\ny := oops;'],
  ['anchored and tagged', '&st !!str "y := oops;"'],
])('a problem in ST is placed exactly: %s', (_, action) => {
  expect(marks(withAction(action))).toEqual(['undefined-variable: oops']);
  expect(marks(withAction(action).replaceAll('\n', '\r\n'))).toEqual(['undefined-variable: oops']);
});

test.each([0, 2])('and in JSON indented by %i', (indent) => {
  const [document] = admitted(withAction('|\nx := "a/b";\ny := 12345;'));
  const text = JSON.stringify(document, null, indent)
    .replace('12345', 'oops')
    .replace('a/b', String.raw`a\/b`);
  expect(marks(text)).toEqual(['undefined-variable: oops']);
});

test('a problem at the end of the ST is on its last line', () => {
  expect(problems(withAction('|\nx := 1;\ny := 2 +\n\n'))).toMatchObject([{ code: 'st-syntax', line: 11 }]);
});

test('lines count from the top of the file, and a problem keeps its path and span', () => {
  expect(problems(chart('{ name: a }').replace('name: p', 'name: first'), withAction('y := oops;'))).toMatchObject([
    {
      line: 16,
      column: 24,
      endLine: 16,
      endColumn: 28,
      document: 'p',
      path: ['spec', 'actionChart', 'steps', 0, 'actionST'],
      span: { start: 5, end: 9 },
    },
  ]);
});

test('ST under a misspelt field is placed too', () => {
  expect(marks(chart('{ name: a, actonST: "y := oops;" }'))).toEqual(['schema: actonST', 'undefined-variable: oops']);
});
