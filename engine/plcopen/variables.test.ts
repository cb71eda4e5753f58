import { expect, test } from 'vitest';
import { errors } from '../admission/testing/documents.ts';
import { entry, file, first, has, imported, pou, project, st, variable } from './testing/files.ts';

const declaring = (list: string, ...variables: string[]): string =>
  `<interface><${list}>${variables.join('')}</${list}></interface>`;

test('a variable that would compute otherwise without its type has a note', () => {
  const locals = declaring('localVars', variable('r', 'REAL'), variable('w', 'WORD'), variable('n', 'INT'));
  const { said, text } = imported(file(first + entry(2, 1, 'r := 1; w := 1; n := 1; MESSAGE(r / 2);'), locals));
  expect(said).toEqual(has('A: r was declared REAL', 'A: w was declared WORD', 'no initial values'));
  expect(new Set(errors(text))).toEqual(new Set(['import-note']));
});

test('so has one that was set anew on every scan', () => {
  const { said } = imported(file(first + entry(2, 1, 'n := n + 1;'), declaring('tempVars', variable('n', 'INT'))));
  expect(said).toEqual(has('A: n was set anew on every scan', 'no initial values'));
});

const routine = (list: string, code: string): string =>
  `<pou name="Dose" pouType="function">${declaring(list, variable('q', 'BOOL'))}<body>${st(code)}</body></pou>`;

test.each([
  ['The function Dose used the global variable pump', routine('localVars', 'q := TRUE; pump := q;'), 'Dose();'],
  ['The function Dose used the global variable q', routine('externalVars', 'MESSAGE(q);'), 'Dose();'],
  ['pump is declared outside the chart', routine('outputVars', 'q := TRUE;'), 'Dose(q => pump);'],
])('a global that is reached through a function has a note: %s', (note, callee, call) => {
  expect(imported(project(callee + pou(first + entry(2, 1, call)))).said).toEqual(has(note));
});

test('a constant that two PLCs of the file give different values is not guessed', () => {
  const external = `<interface><externalVars constant="true">${variable('Top', 'INT')}</externalVars></interface>`;
  const withValues = (...values: string[]): string =>
    file(first + entry(2, 1, 'MESSAGE(Top);'), external).replace(
      '</types>',
      `$&${values.map((value) => `<resource><globalVars>${variable('Top', 'INT', value)}</globalVars></resource>`).join('')}`,
    );
  expect(imported(withValues('80', '80'))).toMatchObject({ spec: { parameters: [{ default: 80 }] }, said: [] });
  const { spec, said } = imported(withValues('80', '120'));
  expect(spec.parameters).toBeUndefined();
  expect(said).toEqual(has('A: Top was shared'));
});
