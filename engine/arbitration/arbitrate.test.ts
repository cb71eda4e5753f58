import { expect, test } from 'vitest';
import { arbitrate, obstaclesTo } from './index.ts';

const needs = (units) => units.map((unit) => [[unit]]);
const holds = (id, held, ahead = []) => ({ id, held, ahead: needs(ahead), ticket: null, options: [] });
const asks = (id, ticket, take, { held = [], ahead = [] } = {}) => ({
  id,
  held,
  ahead: needs([...take, ...ahead]),
  ticket,
  options: [{ unit: take[0], take, ahead: needs(ahead) }],
});
const granted = (claims) => [...arbitrate(claims).rulings].flatMap(([id, { kind }]) => (kind === 'granted' ? id : []));

test('a free unit goes to the oldest ticket, and a newcomer joins the end of the queue', () => {
  const { rulings, waits } = arbitrate([asks('new', null, ['m']), asks('second', 7, ['m']), asks('first', 3, ['m'])]);
  expect(Object.fromEntries(rulings)).toEqual({
    first: { kind: 'granted', unit: 'm' },
    new: { kind: 'queued', ticket: 8 },
  });
  expect([...waits.keys()]).toEqual(['second', 'new']);
  expect(waits.get('second')).toEqual([{ unit: 'm', why: 'held', by: 'first' }]);
});

test('two units are taken together or not at all, and the free one is kept from later claims', () => {
  const claims = [holds('owner', ['r']), asks('transfer', 1, ['m', 'r']), asks('later', 2, ['m'])];
  expect(granted(claims)).toEqual([]);
  expect(arbitrate(claims).waits.get('later')).toEqual([{ unit: 'm', why: 'promised', by: 'transfer' }]);
  expect(obstaclesTo(claims, ['m'])).toEqual([{ unit: 'm', why: 'promised', by: 'transfer' }]);
  expect(obstaclesTo(claims, ['other'])).toEqual([]);
});

test('a run that an earlier claim waits for goes ahead of it', () => {
  expect(granted([asks('transfer', 1, ['m', 'r']), asks('owner', 2, ['m'], { held: ['r'] })])).toEqual(['owner']);
});

test('a free unit is withheld where two lots going opposite ways would wait for each other', () => {
  const claims = [holds('down', ['m'], ['r']), asks('up', 1, ['r'], { ahead: ['m'] })];
  expect(arbitrate(claims).waits.get('up')).toEqual([{ unit: 'r', why: 'deadlock', by: 'down' }]);
  expect(granted([holds('down', ['r'], ['f']), asks('behind', 1, ['m'], { ahead: ['r', 'f'] })])).toEqual(['behind']);
});

test('newcomers going the opposite way do not keep an earlier claim waiting for ever', () => {
  const earlier = [holds('owner', ['m']), asks('down', 1, ['m'], { ahead: ['r'] })];
  expect(granted([...earlier, asks('up', 2, ['r'], { ahead: ['m'] })])).toEqual([]);
  expect(granted([...earlier, asks('rinse', 2, ['r'])])).toEqual(['rinse']);
});

test('a class takes its first free unit', () => {
  const options = ['t1', 't2', 't3'].map((unit) => ({ unit, take: [unit], ahead: [] }));
  const { rulings } = arbitrate([holds('owner', ['t1']), { ...holds('any', []), options }]);
  expect(rulings.get('any')).toEqual({ kind: 'granted', unit: 't2' });
});

test('a claim that asks for nothing just now keeps its ticket and holds nobody up', () => {
  const { rulings } = arbitrate([{ ...holds('held', []), ticket: 4 }, asks('a', null, ['m']), asks('b', null, ['m'])]);
  expect(Object.fromEntries(rulings)).toEqual({ a: { kind: 'granted', unit: 'm' }, b: { kind: 'queued', ticket: 5 } });
});
