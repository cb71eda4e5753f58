/** The manual's first page, followed as it is written. */
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLOCKS, PAGES } from '../scripts/manual.mjs';
import { button, expect, phaseState, sign, signIn, test } from './support/browser.ts';
import { copyOfDemo, launchServer, temporaryFolder, type RunningServer } from './support/server.ts';
import { bash, CHECKOUT } from './support/shell.ts';

const TUTORIAL = 'docs/first-phase.md';
const ADDRESS = 'http://127.0.0.1:4080';

test('a first phase is written, tested and run', async ({ page }) => {
  const home = temporaryFolder();
  let server: RunningServer | undefined;
  let output = '';
  for (const { language, code } of BLOCKS.filter((block) => block.page === TUTORIAL)) {
    const [, file] = /^ *# ([\w/-]+\.yaml)/.exec(code) ?? [];
    const [, data] = /^phaseline serve --demo --data (\w+)\n$/.exec(code) ?? [];
    if (file) appendFileSync(join(home, file), code);
    else if (data) server = await launchServer({ data: copyOfDemo(join(home, data)) }).running;
    else if (language === 'sh') output = await bash(code.replaceAll(ADDRESS, String(server?.url)), home);
    else for (const line of code.trim().split('\n')) expect(output).toContain(line);
  }

  const [, start] = new RegExp(`<${ADDRESS}(/start.*?)>`).exec(PAGES.find((each) => each.page === TUTORIAL)!.text)!;
  await page.goto(`${server!.url}${start}`);
  await signIn(page, 'operator');
  await button(page, 'Start on tank-1').click();
  await page.getByRole('article', { name: 'How much water?' }).getByLabel('Value').fill('10');
  await button(page, 'Answer').click();
  await sign(page);
  await expect(phaseState(page)).toContainText('Complete');
  await server!.kill();
});

test('the example of the engine as a library reports a problem', async () => {
  const home = temporaryFolder();
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(CHECKOUT, join(home, 'node_modules/phaseline'));
  mkdirSync(join(home, 'my-plant/phases'), { recursive: true });
  writeFileSync(join(home, 'my-plant/phases/fill-tank.yaml'), 'kind: [');
  writeFileSync(join(home, 'example.mjs'), BLOCKS.find(({ language }) => language === 'js')!.code);
  expect(await bash('node example.mjs', home)).toMatch(/^my-plant\/phases\/fill-tank\.yaml:1: \w/);
});
