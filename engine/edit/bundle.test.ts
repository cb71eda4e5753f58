import { expect, test } from 'vitest';
import { loadDocuments } from '../documents/load.ts';
import { bundleTexts, sameText } from './bundle.ts';

const TEXTS = [
  '# Heading\nkind: Unit\n# Tail\n',
  '# Above the mark\n---\nkind: Unit\n',
  '%YAML 1.2\n---\nkind: Unit\n',
  '--- # On the mark\nkind: Unit\n',
  '{"kind":"Unit"}',
  'kind: Unit\n...\n',
  '\uFEFFkind: Unit\r\n',
];

test('any two texts come out of a bundle as they went in', () => {
  for (const pair of TEXTS.flatMap((first) => TEXTS.map((second) => [first, second]))) {
    const loaded = loadDocuments(bundleTexts(pair));
    const alike = loaded.map(({ root, text }, index) => root !== null && sameText(text, pair[index] ?? ''));
    expect({ pair, alike }).toEqual({ pair, alike: [true, true] });
  }
});

test('a comment is a difference', () => {
  expect(sameText('kind: Unit\n', 'kind: Unit # new\n')).toBe(false);
});
