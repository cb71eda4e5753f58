import { expect, test } from 'vitest';
import { lotId } from './fields.ts';

test('a lot is named by one line of text', () => {
  expect(lotId.parse(' Lot <7> é\r\n')).toBe('Lot <7> é');
  for (const bad of [' ', 'a\0b', 'a\nb']) expect(lotId.safeParse(bad).success).toBe(false);
});
