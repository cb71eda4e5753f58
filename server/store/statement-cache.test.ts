import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { statementCache } from './statement-cache.ts';

const among = (count: number): string => `select 1 as found where 1 in (${Array(count).fill('?').join(', ')})`;

test('lists of ever new lengths push out the statements that are not in use, and no others', () => {
  const db = new Sqlite(':memory:');
  onTestFinished(() => void db.close());
  const prepare = statementCache((sql) => db.prepare(sql), 500);
  const [busy, idle] = [prepare('select 1'), prepare('select 2')];
  for (let count = 1; count <= 50; count++) {
    prepare(among(count));
    expect(prepare('select 1')).toBe(busy);
  }
  expect(prepare('select 2')).not.toBe(idle);
  const tooLong = prepare(among(200));
  expect(tooLong.all(Array(200).fill(1))).toEqual([{ found: 1 }]);
  expect(prepare(among(200))).not.toBe(tooLong);
});
