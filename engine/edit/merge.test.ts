import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineChanges, mergeTexts } from './merge.ts';

const lines = (letters: string) => letters.replaceAll(' ', '\n');
const merge = (ancestor: string, mine: string, theirs: string) =>
  mergeTexts(lines(ancestor), lines(mine), lines(theirs));

test('changes in different places, and the same change on both sides, need no choice', () => {
  const { collisions, text } = merge('a b c d e f', 'A b C d e f', 'a b C d f g');
  expect(collisions).toEqual([]);
  expect(text([])).toBe(lines('A b C d f g'));
});

test('each collision takes its own side', () => {
  const { collisions, text } = merge('a b c d e', 'a mine c e', 'a theirs c D e');
  expect(collisions).toEqual([
    { line: 2, above: ['a'], mine: ['mine'], theirs: ['theirs'] },
    { line: 4, above: ['mine', 'c'], mine: [], theirs: ['D'] },
  ]);
  expect(text(['mine', 'theirs'])).toBe(lines('a mine c D e'));
  expect(text(['both', 'mine'])).toBe(lines('a theirs mine c e'));
  expect(() => text(['mine'])).toThrow('without a side');
});

test('where only one side changed, the merge is that side to the letter', () => {
  const texts = fc.array(fc.constantFrom('a', '  b', '', '__proto__', '# c ')).map((each) => each.join('\n'));
  const property = fc.property(texts, texts, (ancestor, changed) => {
    expect(mergeTexts(ancestor, changed, ancestor).text([])).toBe(changed);
    expect(mergeTexts(ancestor, ancestor, changed).text([])).toBe(changed);
  });
  fc.assert(property, { seed: 1 });
});

test('changes are listed by their line in the new text', () => {
  expect(lineChanges(lines('a b c d'), lines('new a b C d'))).toEqual([
    { line: 1, above: [], removed: [], added: ['new'] },
    { line: 4, above: ['a', 'b'], removed: ['c'], added: ['C'] },
  ]);
});
