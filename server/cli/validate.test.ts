import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { chart, problems } from '../../engine/admission/testing/documents.ts';
import { readFiles } from './read-files.ts';
import { renderProblem } from './render-problem.ts';
import { validate } from './validate.ts';

const CLEAN = chart('{ name: a }');
const WARNED = chart('{ name: a, timeoutSeconds: 601 }');
const BROKEN = chart('{ name: a }, { name: b }');

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'phaseline-validate-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function write(name: string, content: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function run(text: string, options: Parameters<typeof validate>[1] = {}): Promise<{ code: number; out: string }> {
  let out = '';
  const stdout = vi.spyOn(process.stdout, 'write').mockImplementation((chunk) => Boolean((out += String(chunk))));
  const code = await validate([write('p.yaml', text)], options).finally(() => stdout.mockRestore());
  return { code, out };
}

const rendered = (text: string): string[] =>
  problems(text).flatMap((problem) => renderProblem(problem, text).split('\n'));

test('an error fails, and a warning only when strict', async () => {
  expect(await run(CLEAN, { strict: true })).toEqual({ code: 0, out: 'Checked 1 document in 1 file: no problems\n' });
  expect(await run(WARNED)).toMatchObject({ code: 0, out: expect.stringContaining('0 errors, 1 warning') });
  expect(await run(WARNED, { strict: true })).toMatchObject({ code: 1 });
  expect(await run(BROKEN)).toMatchObject({ code: 1, out: expect.stringContaining('p.yaml:6:63') });
});

test('--json prints JSON and nothing else', async () => {
  expect(JSON.parse((await run(BROKEN, { json: true })).out)).toMatchObject({
    problems: [
      { code: 'unreachable-step', severity: 'error', file: join(folder, 'p.yaml'), line: 6, column: 63, document: 'p' },
    ],
  });
});

test('folders are searched, and each file is read once', async () => {
  for (const name of ['b.yml', 'deep/a.JSON', 'a.yaml', 'notes.txt', 'node_modules/x.yaml', '.git/x.yaml'])
    write(name, CLEAN);
  for (const name of ['package.json', 'package-lock.json', 'phaseline.schema.json']) write(name, '{ "a": 1 }');
  symlinkSync(folder, join(folder, 'deep/loop'));
  const files = await readFiles([join(folder, 'a.yaml'), folder, join(folder, 'notes.txt')]);
  expect(files.map(({ file }) => relative(folder, file))).toEqual(['a.yaml', 'b.yml', 'deep/a.JSON', 'notes.txt']);
});

test('what cannot be read is named', async () => {
  await expect(readFiles([join(folder, 'gone')])).rejects.toThrow(/gone: there is no such file or folder$/);
  await expect(readFiles([write('empty.yaml', '# later\n---\n')])).rejects.toThrow(/^No documents in/);
  await expect(readFiles([write('old.yaml', Buffer.from('unit: °C', 'latin1'))])).rejects.toThrow(
    /old.yaml: it is not UTF-8/,
  );
});

test('a problem is shown with its line, carets and hint', () => {
  expect(rendered(`${CLEAN}  "温度":\tx\n`)).toEqual([
    'error[schema]: Unknown field "温度"',
    ' --> test.yaml:7:3',
    '  |',
    '7 |   "温度":    x',
    '  |   ^^^^^^',
    expect.stringMatching(/^ {2}= hint: The fields here are description, /),
  ]);
});

test('a long line is cut to the part that matters, and control characters do not reach the terminal', () => {
  const [, , , line = '', carets = ''] = rendered(
    chart(`{ name: a, actionST: "${'x := 1; '.repeat(99)}(* \u001B[2J *) y := oops; ${'x := 2; '.repeat(99)}" }`),
  );
  expect(line).toMatch(/^6 \| ….{120}…$/);
  expect(line).not.toContain('\u001B');
  expect(line.slice(carets.indexOf('^'), carets.length)).toBe('oops');
});
