import { expect, test } from 'vitest';
import { fill, Line } from '../edge/testing/line.ts';

const reads = (line) => line.sent.filter(({ kind }) => kind === 'read');
const setUp = { actionST: "WRITE('inlet.CMD', TRUE); WRITE('inlet.SP', 0.1); WRITE('inlet.PULSE', TRUE);" };

function reconnected(line, tags = {}) {
  for (const [path, value] of Object.entries(tags)) line.tags.set(`tank/${path}`, value);
  line.session += ' and again';
  return line.pass(1);
}

test('equipment that kept its values is read once, within a REAL’s precision and without momentary tags', () => {
  const line = reconnected(new Line(fill({}, setUp)), { 'inlet.SP': Math.fround(0.1), 'inlet.PULSE': false }).pass(5);
  expect([line.status.state, line.alarms]).toEqual(['Running', []]);
  expect(reads(line)).toMatchObject([{ addresses: ['tank/inlet.CMD', 'tank/inlet.SP'] }]);
});

test('a loss holds before a true guard is taken, and the Restart accepts what is not put right', () => {
  const line = reconnected(new Line(fill({}, setUp)), { 'inlet.CMD': false, 'inlet.SP': 0, 'level.PV': 60 });
  expect([line.status.state, line.alarms]).toEqual(['Held', ['posture-lost']]);
  expect(line.status.message).toContain('inlet.CMD was written TRUE and is FALSE; inlet.SP was written 0.1 and is 0');
  line.command('Restart');
  expect(line.status.state).toBe('Complete');
  expect(line.entries('notice').map(({ text }) => text)).toContain(
    'Accepted with the Restart: inlet.SP was written 0.1 and is 0',
  );
});

test('a tag that was put right by hand is still watched', () => {
  const line = reconnected(new Line(fill({}, setUp)), { 'inlet.SP': 0 });
  line.tags.set('tank/inlet.SP', 0.1);
  line.command('Restart');
  expect(reconnected(line, { 'inlet.SP': 0 }).alarms).toEqual(['posture-lost', 'posture-lost']);
});

test('one that falls due while Held is made after the restarting chart', () => {
  const line = new Line(fill({}, setUp));
  line.command('Hold');
  line.tags.set('tank/inlet.SP', 0);
  expect(reads(line.outage(1))).toEqual([]);
  line.command('Restart');
  expect([line.status.state, line.alarms]).toEqual(['Held', ['posture-lost']]);
});

test('a dead server holds after two minutes, with the guard’s tag', () => {
  const line = new Line(fill());
  line.session = null;
  line.pass(2).dead = ['tank'];
  expect(line.pass(118).status.state).toBe('Running');
  expect([line.pass(1).status.state, line.alarms, reads(line)]).toEqual(['Holding', ['guard-failure'], []]);
  expect(line.status.message).toContain('level.HH');
});

test('until it has passed no action writes, except where an interlock leads', () => {
  const step = { actionST: `${setUp.actionST} WAIT(2); WRITE('inlet.PULSE', FALSE);`, waitForAction: false };
  const line = new Line(fill({}, step));
  line.dead = ['tank/inlet.SP'];
  expect(reconnected(line).pass(5).status.readBack).toBe('cannot read back inlet.SP: no connection');
  expect(line.tags.get('tank/inlet.PULSE')).toBe(true);
  line.tags.set('tank/level.HH', true);
  expect(line.pass(1).inlet).toBe(false);
  expect([line.pass(120).status.state, line.alarms]).toEqual(['Held', ['interlock', 'posture-lost']]);
});

test('a write that landed without its confirmation is no loss', () => {
  const line = new Line(fill({}, { actionST: "WRITE('inlet.SP', 1); WAIT(1); WRITE('inlet.SP', 2);" }));
  line.dead = ['tank/inlet.SP'];
  line.pass(1).dead = [];
  expect([reconnected(line, { 'inlet.SP': 2 }).status.state, line.alarms, reads(line).length]).toEqual([
    'Running',
    [],
    1,
  ]);
});
