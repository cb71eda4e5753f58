/**
 * What a release stored about real equipment, on the server and at the edge. Every later build must carry on from it,
 * so a fixture is never edited or made again.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fill, Line, SIGNATURE } from './testing/line.ts';

function load(name) {
  const { tags, ...stored } = JSON.parse(readFileSync(join(import.meta.dirname, 'fixtures', `${name}.json`), 'utf8'));
  return Object.assign(new Line(fill()), stored, { tags: new Map(tags), journal: [], sent: [], isApart: true });
}

test.each(['apart-phase', 'apart-batch'])('%s, with a hold joined and a call lost, is finished', (name) => {
  const line = load(name);
  line.outage(60).mend(line.hold);
  expect(line.status).toMatchObject({ state: 'Held', controlGap: { seconds: 70, verdict: 'Hold' } });
  expect([line.sent, line.entries('local-hold'), line.alarms]).toEqual([[], [], ['control-gap']]);
  line.tags.set('tank/inlet.SP', 0);
  line.command('Restart', { signature: SIGNATURE, resolve: 'Retry' });
  expect(line.status.message).toContain('inlet.SP was written 7 and is 0');
  line.command('Restart');
  const calls = line.sent.filter(({ kind }) => kind === 'call');
  expect(calls).toMatchObject([{ mtp: { command: 'Start', parameters: [['litres', 40]] } }]);
  line.tags.set('tank/level.PV', 60);
  line.apply({ kind: 'call-done', seq: calls[0].seq });
  expect([line.status.state, line.inlet]).toEqual(['Complete', false]);
});

test.each([
  ['staged-chart', ['tank/inlet.CMD', 'tank/inlet.SP']],
  ['local-hold', ['tank/inlet.SP']],
])('%s is run to its end', (name, addresses) => {
  const line = load(name);
  const [chart, ...others] = line.localHold({ stored: line.underWay }).charts;
  expect([chart.failure, others, line.edgeWrites.map(([address]) => address)]).toEqual([undefined, [], addresses]);
  expect(chart.journal.filter(({ type }) => type === 'message')).toMatchObject([{ text: 'Shut' }]);
  expect([line.inlet, line.tags.get('tank/inlet.SP')]).toEqual([false, 7]);
});
