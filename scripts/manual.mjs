// The manual's pages and code blocks, for the tests that check them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

/** Paths are from the project's root. `prose` is the text without its code blocks. */
export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => {
    const text = readFileSync(join(ROOT, page), 'utf8');
    return { page, text, prose: text.replace(FENCED, '') };
  });

/** In the order of their page, each with the `##` heading that it stands under. */
export const BLOCKS = PAGES.flatMap(({ page, text }) =>
  [...text.matchAll(FENCED)].map(({ 1: language = '', 2: code = '', index }) => ({
    page,
    heading: [...text.slice(0, index).matchAll(/^## (.+)$/gm)].at(-1)?.[1],
    language,
    code,
  })),
);
