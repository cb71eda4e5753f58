import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { init } from './init.ts';
import { readFiles } from './read-files.ts';
import { test as runTests } from './test.ts';
import { validate } from './validate.ts';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'phaseline-init-'));
  vi.spyOn(console, 'log').mockReturnValue();
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a new folder passes a strict check and its scenario', async () => {
  const plant = join(folder, 'new', 'Rühr werk');
  await init(plant);
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  expect(await validate([plant], { strict: true })).toBe(0);
  expect(stdout).toHaveBeenCalledWith('Checked 3 documents in 3 files: no problems\n');
  expect(await runTests([plant], {})).toBe(0);
});

test('each document names a schema that it fits, and that a mistake in it does not', async () => {
  await init(folder);
  for (const { file, text } of await readFiles([folder])) {
    const [, hint = ''] = /^# yaml-language-server: \$schema=(.+)/.exec(text) ?? [];
    const fits = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(dirname(file), hint), 'utf8')));
    expect([fits(parse(text)), fits(parse(`${text}  colour: red\n`))]).toEqual([true, false]);
  }
});

test('nothing is written where one of its files exists', async () => {
  const mine = join(folder, 'units/tank-1.yaml');
  mkdirSync(dirname(mine));
  writeFileSync(mine, 'mine');
  await expect(init(folder)).rejects.toThrow(`${mine} exists already, so nothing was written`);
  expect([readdirSync(folder), readFileSync(mine, 'utf8')]).toEqual([['units'], 'mine']);
  await expect(init(mine)).rejects.toThrow('a file is in the way');
});
