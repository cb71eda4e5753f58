/** The manual against the product. e2e/manual.spec.ts and e2e/job-manual.spec.ts follow its walks. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { admit } from '../engine/admission/index.ts';
import { runScenarios } from '../engine/scenario/index.ts';
import { BLOCKS, PAGES } from '../scripts/manual.mjs';
import { ROUTES } from './api/routes/index.ts';
import { readFiles } from './cli/read-files.ts';
import { packagePath } from './package-path.ts';
import { environmentName, loadSettings, SETTING_NAMES } from './settings.ts';

const inLanguage = (language: string) => BLOCKS.filter((block) => block.language === language);
const textOf = (path: string): string => PAGES.find(({ page }) => page === path)?.text ?? '';

describe('links', () => {
  const links = PAGES.flatMap(({ page, prose }) =>
    [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );

  test('lead to a file, and to a heading in it', () => {
    const anchors = PAGES.flatMap(({ page, prose }) =>
      [...prose.matchAll(/^#+ (.+)$/gm)].map(
        ([, heading = '']) =>
          `${page}#${heading
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-')}`,
      ),
    );
    const broken = links.filter(({ target, anchor }) =>
      anchor === undefined ? !existsSync(packagePath(target)) : !anchors.includes(`${target}#${anchor}`),
    );
    expect(broken).toEqual([]);
  });

  test('lead from the index to every page', () => {
    const listed = links.filter(({ page }) => page === 'docs/README.md').map(({ target }) => target);
    expect(PAGES.map(({ page }) => page).filter((page) => !listed.includes(page))).toEqual([
      'README.md',
      'docs/README.md',
    ]);
  });
});

describe('examples', () => {
  const yaml = inLanguage('yaml').filter(({ page }) => page !== 'docs/first-phase.md');
  const startingWith = (start: RegExp) => yaml.filter(({ code }) => start.test(code));
  const documents = startingWith(/^apiVersion/);
  const settings = startingWith(/^# \S*phaseline\.yaml/);
  const connections = startingWith(/^connection:/);
  const steps = startingWith(/^(#.*\n)?- \{ name/);
  const prometheus = startingWith(/^scrape_configs:/);

  const document = (kind: string, spec: string): string =>
    `apiVersion: phaseline/v1\nkind: ${kind}\nmetadata: { name: example }\nspec:\n${spec.replace(/^(?=.)/gm, '  ')}`;
  const phaseOf = (step: string): string =>
    document(
      'PhaseTemplate',
      `actionChart:\n  initialStep: ${parse(step)[0].name}\n  steps:\n${step.replace(/^(?=.)/gm, '  ')}`,
    );
  const problemsOf = (text: string) => admit([{ file: 'example', text }]).problems;

  test('are all of a sort that is checked', () => {
    const known = [...documents, ...settings, ...connections, ...steps, ...prometheus];
    expect(yaml.filter((block) => !known.includes(block))).toEqual([]);
    expect(BLOCKS.filter(({ language }) => !/^(yaml|st|json|js|sh|ini|text)$/.test(language))).toEqual([]);
  });

  test('of documents have no problem, and their scenarios pass on the demo plant', async () => {
    const demo = await readFiles(['phases', 'recipes', 'units'].map((folder) => packagePath(`examples/${folder}`)));
    const admission = admit([...demo, ...documents.map(({ page, code }, n) => ({ file: `${page}:${n}`, text: code }))]);
    expect(admission.problems).toEqual([]);
    expect(new Set([...runScenarios(admission)].map(({ failure }) => failure))).toEqual(new Set([null]));
  });

  test.each(connections)('of a connection fit a unit: $page', ({ code }) => {
    expect(problemsOf(document('Unit', `class: tank\n${code}`))).toEqual([]);
  });

  test.each(steps)('of a step fit a phase: $page', ({ code }) => {
    expect(problemsOf(phaseOf(code))).toEqual([]);
  });

  // Those of the language's own page use each other, and engine/st/library.test.ts checks them together.
  test.each(inLanguage('st').filter(({ page }) => page !== 'docs/structured-text.md'))(
    'of ST are actions: $page',
    ({ code }) => {
      const step = `- ${JSON.stringify({ name: 'work', timeoutSeconds: 60, actionST: code })}`;
      expect(problemsOf(phaseOf(step)).filter(({ severity }) => severity === 'error')).toEqual([]);
    },
  );

  test.each(settings)('of settings load: $page, $heading', ({ code }) => {
    const folder = mkdtempSync(join(tmpdir(), 'phaseline-manual-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const config = join(folder, 'phaseline.yaml');
    writeFileSync(config, code);
    expect(loadSettings({ config }, {})).not.toEqual(loadSettings({}, {}));
  });

  test.each(prometheus)('for Prometheus name the default address: $page', ({ code }) => {
    const { host, port } = loadSettings({}, {});
    expect(parse(code)).toMatchObject({ scrape_configs: [{ static_configs: [{ targets: [`${host}:${port}`] }] }] });
  });

  test.each(inLanguage('json'))('of JSON are answers of the route that their section shows: $heading', (block) => {
    const before = textOf(block.page).split(block.code)[0] ?? '';
    const [, path] = [...before.matchAll(/`GET ([^`?]+)/g)].at(-1) ?? [];
    const route = ROUTES.find((each) => each.method === 'get' && each.path === path);
    expect(route?.answer?.parse(JSON.parse(block.code))).toEqual(JSON.parse(block.code));
  });

  test('for the shell are well formed', () => {
    const faults = inLanguage('sh').map(
      ({ code }) => spawnSync('bash', ['-n'], { input: code, encoding: 'utf8' }).stderr,
    );
    expect(faults.join('')).toBe('');
  });
});

test('every command line has a command and flags that exist', () => {
  const helps = new Map<string, string>();
  const help = (...command: string[]): string => {
    const args = [packagePath('dist/server/cli/main.js'), ...command, '--help'];
    const text = helps.get(command.join(' ')) ?? execFileSync(process.execPath, args, { encoding: 'utf8' });
    helps.set(command.join(' '), text);
    return text;
  };
  const lists = (text: string, name: string): boolean => new RegExp(`^  (-\\w, )?${name}\\s`, 'm').test(text);

  const code = [
    ...BLOCKS.filter(({ language }) => /^(sh|ini)$/.test(language)).map((block) => block.code),
    ...PAGES.flatMap(({ prose }) => prose.match(/`[^`]+`/g) ?? []),
  ].join('\n');
  const lines = [...code.matchAll(/(?<=^|[\s`(])phaseline +([a-z][^\n#`>)]*)/g)].map(([, line = '']) => line);
  const wrong = lines.filter((line) => {
    const [first = '', second] = line.trim().split(/\s+/);
    if (!lists(help(), first)) return true;
    if (first === 'help') return false;
    const nested = second !== undefined && help(first).includes('\nCommands:');
    if (nested && !lists(help(first), second)) return true;
    const own = nested ? help(first, second) : help(first);
    return (line.match(/--[\w-]+/g) ?? []).some((flag) => !lists(own, flag));
  });
  expect(lines.length).toBeGreaterThan(50);
  expect(wrong).toEqual([]);
});

test('every route that is shown exists', () => {
  const shapeOf = (path: string): string => path.replace(/^\/api\/v1/, '').replace(/\{\w+\}/g, '{}');
  const routes = ['GET /metrics', ...ROUTES.map(({ method, path }) => `${method.toUpperCase()} ${shapeOf(path)}`)];
  const shown = PAGES.flatMap(({ prose }) => [...prose.matchAll(/`(GET|POST) (\/[^`?]*)/g)]);
  expect(shown.length).toBeGreaterThan(50);
  expect(
    shown.map(([, method, path = '']) => `${method} ${shapeOf(path)}`).filter((route) => !routes.includes(route)),
  ).toEqual([]);
});

test.each([...textOf('docs/http-api.md').matchAll(/^api (\S+) -d '(.+)'/gm)].map(([, path, body]) => [path, body]))(
  'the example body for %s fits its route',
  (path = '', body = '') => {
    const route = ROUTES.find((each) => each.method === 'post' && each.path === path.replace('ID', '{id}'));
    expect(route?.body?.safeParse(JSON.parse(body))).toMatchObject({ success: true });
  },
);

test.each(SETTING_NAMES)('the setting %s is listed with its variable and its default', (name) => {
  const start = `| \`${name}\` | \`${environmentName(name)}\` | `;
  const row = textOf('docs/settings.md')
    .split('\n')
    .find((line) => line.startsWith(start));
  expect(row).toBeDefined();
  // A default in words is not a value that could be given.
  const [, value] = /^`?(\d+|true|false|(?<=`)[^`]+)`? \|/.exec(row!.slice(start.length).replace('`./', '`')) ?? [];
  const given = value === undefined ? {} : { [environmentName(name)]: value };
  expect(loadSettings({}, given)[name]).toEqual(loadSettings({}, {})[name]);
});
