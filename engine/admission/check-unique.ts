import type { FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import type { Review } from './review.ts';

interface Named {
  name: string;
  path: FieldPath;
  /** Such as "a parameter". */
  what: string;
}

export function checkUnique(
  items: readonly Named[],
  review: Review,
  letterCase: 'counts' | 'ignored' = 'counts',
): void {
  const firsts = new Map<string, Named>();
  for (const item of items) {
    const key = letterCase === 'ignored' ? item.name.toLowerCase() : item.name;
    const first = firsts.get(key);
    if (!first) firsts.set(key, item);
    else {
      const hint = first.name === item.name ? 'Rename or remove one of them.' : 'Rename one: ST ignores letter case.';
      review.report({
        code: 'duplicate-name',
        message: `There is already ${first.what} named ${quote(first.name)}`,
        hint,
        path: item.path,
      });
    }
  }
}
