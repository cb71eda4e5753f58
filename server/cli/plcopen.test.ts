import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { file, first, pou, project } from '../../engine/plcopen/testing/files.ts';
import { exportFiles } from './export.ts';
import { importFile } from './import.ts';

const KETTLE = join(import.meta.dirname, '../../engine/plcopen/fixtures/kettle.xml');
const EXAMPLES = join(import.meta.dirname, '../../examples');

let folder: string;
let printed: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'phaseline-plcopen-'));
  printed = '';
  vi.spyOn(process.stdout, 'write').mockImplementation((chunk) => Boolean((printed += String(chunk))));
  vi.spyOn(console, 'log').mockImplementation((line) => void (printed += `${String(line)}\n`));
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

function write(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('import reports each chart as JSON, and writes its draft', async () => {
  await importFile(KETTLE, { out: folder, json: true });
  const { charts, skipped } = JSON.parse(printed);
  expect(charts).toMatchObject([{ name: 'RinseKettle', steps: 5, transitions: 4, notes: { length: 9 } }]);
  expect(skipped).toHaveLength(1);
  expect(readFileSync(charts[0].file, 'utf8')).toContain('importNotes:');
});

test('import stays in its folder, and writes nothing if one file is there', async () => {
  const xml = write('two.xml', project(pou(first, '', '../up') + pou(first, '', 'Mix')));
  const out = join(folder, 'out');
  await importFile(xml, { out });
  expect(readdirSync(folder).sort()).toEqual(['out', 'two.xml']);
  rmSync(join(out, '_up.yaml'));
  write('out/Mix.yaml', 'mine');
  await expect(importFile(xml, { out })).rejects.toThrow('Mix.yaml exists already');
  expect(readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))).toEqual(['mine']);
});

test('import names what is wrong with a file', async () => {
  const huge = write('huge.xml', '');
  truncateSync(huge, 51 * 2 ** 20);
  await expect(importFile(huge, {})).rejects.toThrow('limit of 50 MB');
  await expect(importFile(write('wide.xml', Buffer.from(`\uFEFF${file(first)}`, 'utf16le')), {})).rejects.toThrow(
    'UTF-8',
  );
  await expect(importFile(join(folder, 'none.xml'), {})).rejects.toThrow('no such file');
  await expect(importFile(folder, {})).rejects.toThrow('is a folder');
});

test('export writes a file for each phase, and import brings the text back', async () => {
  await exportFiles([EXAMPLES], { out: folder });
  const names = readdirSync(join(EXAMPLES, 'phases'));
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(names.map((name) => name.replace('.yaml', '.xml'))));
  expect(printed).toMatch(/Left out \d+ of \d+ documents/);
  await importFile(join(folder, 'sterilise.xml'), { out: folder });
  expect(readFileSync(join(folder, 'sterilise.yaml'), 'utf8')).toBe(
    readFileSync(join(EXAMPLES, 'phases/sterilise.yaml'), 'utf8'),
  );
});

test('export takes its format from the name of the file, and asks where it would have to choose', async () => {
  const out = join(folder, 'a.svg');
  await expect(exportFiles([EXAMPLES], { out })).rejects.toThrow('Choose one with --name');
  await expect(exportFiles([EXAMPLES], { out, format: 'xml' })).rejects.toThrow('names a .svg file');
  await expect(exportFiles([EXAMPLES], { name: 'mixer-1' })).rejects.toThrow('no phase named mixer-1');
  await expect(exportFiles([write('bad.yaml', 'kind: [')], {})).rejects.toThrow('bad.yaml:1');
  await exportFiles([EXAMPLES], { out, name: 'buffered-product' });
  expect(readFileSync(out, 'utf8')).toContain('<svg');
  await expect(exportFiles([EXAMPLES], { out, name: 'agitate' })).rejects.toThrow('exists already');
});
