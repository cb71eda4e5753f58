import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MTP_COMMANDS, SimulatedMtpService } from '../../engine/mtp/index.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { MtpHandshakes } from './mtp-handshake.ts';

const SERVICE = {
  name: 'dose',
  timeoutSeconds: 5,
  mtp: { procedure: 2, parameters: { amount: { type: 'INT' } } },
} as const;

/** The simulated service behind a port whose variables a test can spoil. */
class Bench {
  clock = new VirtualClock(0);
  module = new SimulatedMtpService(SERVICE.mtp);
  writes: string[] = [];
  readings = new Map();
  /** What a write gives in place of reaching the module. */
  outcomes = new Map();
  objection: string | undefined;
  handshakes = this.connect();

  async reconnect() {
    const lost = this.handshakes;
    this.handshakes = this.connect();
    await this.handshakes.takeOver(lost);
  }

  connect() {
    return new MtpHandshakes(
      SERVICE,
      {
        read: async (name) => (this.readings.has(name) ? this.readings.get(name) : good(this.module.read(name))),
        write: async (name, value, objection) => {
          const failure = objection();
          if (failure !== undefined) return { failure };
          this.writes.push(`${name}=${value}`);
          if (!this.outcomes.has(name)) this.module.write(name, value);
          return this.outcomes.get(name) ?? {};
        },
      },
      this.clock,
    );
  }

  send(command, parameters = []) {
    return this.handshakes.run({ command, parameters }, () => this.objection);
  }

  async pass(ms) {
    await settle();
    for (let left = ms; left > 0; left -= 250) {
      this.module.step(0.25);
      await this.clock.run(250, settle);
    }
  }

  async outcomeOf(command, parameters = []) {
    const outcome = this.send(command, parameters);
    await this.pass(6_000);
    return outcome;
  }

  get commands() {
    return this.writes.filter((write) => write.startsWith('CommandExt'));
  }
}

const good = (value) => ({ good: true, value });

test('a command takes the modes, the procedure and the parameters first, and the modes only once', async () => {
  const bench = new Bench();
  expect(await bench.send('Start', [['amount', 7]])).toEqual({});
  expect(bench.module.state).toBe('Starting');
  expect(await bench.send(undefined, [['amount', 8]])).toEqual({});
  expect(bench.writes.join(' ')).toBe(
    'StateAutOp=true SrcExtOp=true ProcedureExt=2 amount.VExt=7 ProcParamApplyExt=true CommandExt=4 ' +
      'ProcedureExt=2 amount.VExt=8 ProcParamApplyExt=true',
  );
});

test('ProcParamApplyExt is written only where it exists', async () => {
  const bench = new Bench();
  bench.readings.set('ProcParamApplyExt', undefined);
  expect(await bench.send('Start')).toEqual({});
  expect(bench.writes.slice(2)).toEqual(['ProcedureExt=2', 'CommandExt=4']);
});

test('every command is taken, each once the passing state before it has ended', async () => {
  const bench = new Bench();
  const tour = 'Start Pause Resume Restart Hold Unhold Complete Reset Stop Abort'.split(' ');
  const states = [];
  for (const command of tour) {
    const seen = bench.send(command).then((outcome) => outcome.failure ?? bench.module.state);
    await bench.pass(command === 'Start' || command === 'Hold' ? 0 : 500);
    states.push(await seen);
  }
  expect(states.join(' ')).toBe(
    'Starting Pausing Resuming Starting Holding Unholding Completing Resetting Stopping Aborting',
  );
  expect(new Set(tour).size).toBe(MTP_COMMANDS.length);
});

test.each([
  ['outcomes', 'StateAutOp', {}, 'did not go to automatic mode: StateAutAct did not follow StateAutOp within 5 s'],
  ['outcomes', 'SrcExtOp', {}, 'did not take the external source: SrcExtAct did not follow SrcExtOp within 5 s'],
  ['outcomes', 'amount.VExt', { failure: 'BadOutOfRange' }, 'cannot write amount.VExt: BadOutOfRange'],
  ['readings', 'CommandEn', good(8 | 256), 'Start is not enabled: the service is Idle, and enables Stop and Abort'],
  ['readings', 'CommandEn', good(0), 'enables no command'],
  ['readings', 'StateCur', good(3), 'StateCur is 3, which is no state'],
  ['readings', 'StateCur', { good: false, reason: 'BadSensorFailure' }, 'cannot read StateCur: BadSensorFailure'],
  ['readings', 'SrcExtAct', undefined, 'cannot read SrcExtAct: the service has no such variable'],
])('with spoilt %s of %s no command goes out (%#)', async (side, variable, spoilt, message) => {
  const bench = new Bench();
  bench[side].set(variable, spoilt);
  expect(await bench.outcomeOf('Start', [['amount', 7]])).toEqual({ failure: expect.stringContaining(message) });
  expect(bench.commands).toEqual([]);
});

test.each([
  [['speed', 1], 'the service has no parameter "speed"'],
  [['amount', 40_000], 'for the parameter "amount"'],
])('the parameter %j stops a Start before any write, but not a Stop', async (parameter, message) => {
  const bench = new Bench();
  expect(await bench.send('Start', [parameter])).toEqual({ failure: expect.stringContaining(message) });
  expect(bench.writes).toEqual([]);
  expect(await bench.send('Stop', [parameter])).toEqual({});
});

test('an ignored command is withdrawn, and is known not to have acted', async () => {
  const bench = new Bench();
  bench.module = new SimulatedMtpService(SERVICE.mtp, { hangs: true });
  expect(await bench.outcomeOf('Start')).toEqual({
    failure:
      'Start was ignored: StateCur did not follow it within 5 s; the service is Idle, and enables Start, Stop and Abort',
  });
  expect(bench.commands).toEqual(['CommandExt=4', 'CommandExt=0']);
});

test('a command is not left standing when its state can no longer be read', async () => {
  const bench = new Bench();
  bench.outcomes.set('CommandExt', {});
  const outcome = bench.send('Start');
  await bench.pass(250);
  bench.readings.set('StateCur', good(0));
  await bench.pass(250);
  expect(await outcome).toEqual({ failure: 'StateCur is 0, which is no state', unknown: true });
  expect(bench.commands).toEqual(['CommandExt=4', 'CommandExt=0']);
});

test('a Restart that is dropped does not pass for one that was quick', async () => {
  const bench = new Bench();
  await bench.outcomeOf('Start');
  bench.outcomes.set('CommandExt', {});
  expect(await bench.outcomeOf('Restart')).toEqual({
    failure: expect.stringContaining('Starting was not seen'),
    unknown: true,
  });
});

test.each([{ failure: 'BadNotWritable' }, { failure: 'BadTimeout', unknown: true }])(
  'a write of the command that ends in $failure passes on what is known',
  async (outcome) => {
    const bench = new Bench();
    bench.outcomes.set('CommandExt', outcome);
    expect(await bench.send('Start')).toEqual({ ...outcome, failure: `cannot write CommandExt: ${outcome.failure}` });
    expect(bench.commands).toEqual(outcome.unknown ? ['CommandExt=4', 'CommandExt=0'] : ['CommandExt=4']);
  },
);

test.each([
  ['the link is lost', (bench) => bench.readings.set('StateCur', { good: false, reason: 'lost' }), 'StateCur: lost'],
  ['the run is fenced off', (bench) => (bench.objection = 'its epoch passed'), 'sent, and then its epoch passed'],
  [
    'the module aborts',
    (bench) => bench.module.write('CommandExt', 256),
    'not seen within 5 s; the service is Aborted',
  ],
  ['it cannot be withdrawn', (bench) => bench.outcomes.set('CommandExt', { failure: 'lost' }), 'Start was ignored'],
])('the outcome is unknown when a command is out and %s', async (_, spoil, message) => {
  const bench = new Bench();
  bench.outcomes.set('CommandExt', {});
  const outcome = bench.send('Start');
  await bench.pass(250);
  spoil(bench);
  await bench.pass(6_000);
  expect(await outcome).toEqual({ failure: expect.stringContaining(message), unknown: true });
});

test('nothing is written against an objection', async () => {
  const bench = new Bench();
  bench.objection = 'the local hold has run';
  expect(await bench.send('Start')).toEqual({ failure: 'cannot write StateAutOp: the local hold has run' });
  expect(bench.writes).toEqual([]);
});

test('a Stop overtakes a waiting Start, which then never goes out', async () => {
  const bench = new Bench();
  bench.readings.set('CommandEn', good(8));
  const start = bench.send('Start');
  await bench.pass(250);
  expect(await bench.send('Stop')).toEqual({});
  bench.readings.set('CommandEn', good(4));
  await bench.pass(250);
  expect(await start).toEqual({ failure: expect.stringContaining('Stop overtook it') });
  expect(bench.commands).toEqual(['CommandExt=8']);
});

test('an Abort is neither withdrawn by the Start that it overtook, nor replaced by a Hold', async () => {
  const bench = new Bench();
  bench.outcomes.set('CommandExt', {});
  const start = bench.send('Start');
  await bench.pass(250);
  const abort = bench.send('Abort');
  expect(await bench.send('Hold')).toEqual({ failure: 'Hold was not sent, as Abort is under way' });
  await bench.pass(250);
  expect(await start).toEqual({ failure: 'Start was sent, and then Abort overtook it', unknown: true });
  bench.module.write('CommandExt', 256);
  await bench.pass(250);
  expect(await abort).toEqual({});
  expect(bench.commands).toEqual(['CommandExt=4', 'CommandExt=256']);
});

test('a command that is enabled at the last moment still gets time to be taken', async () => {
  const bench = new Bench();
  bench.outcomes.set('CommandExt', {});
  bench.readings.set('StateCur', good(32_768)).set('CommandEn', good(0));
  const start = bench.send('Start');
  await bench.pass(4_750);
  bench.readings.clear();
  await bench.pass(250);
  bench.module.write('CommandExt', 4);
  await bench.pass(250);
  expect(await start).toEqual({});
  expect(bench.commands).toEqual(['CommandExt=4']);
});

test.each([
  ['is withdrawn on the next connection', 'Start', 4, undefined, ['CommandExt=0']],
  ['is left alone once the module has cleared it', 'Start', 0, undefined, []],
  ['is left alone once another has replaced it', 'Start', 8, undefined, []],
  ['is left alone by a server that is fenced off', 'Start', 4, 'fenced', []],
  ['stays if it protects the plant', 'Stop', 8, undefined, []],
])('a command that a lost connection left standing %s', async (_, command, found, objection, writes) => {
  const bench = new Bench();
  bench.outcomes.set('CommandExt', { failure: 'the connection was lost', unknown: true });
  expect(await bench.outcomeOf(command)).toMatchObject({ unknown: true });
  [bench.writes, bench.objection] = [[], objection];
  bench.outcomes.clear();
  bench.readings.set('CommandExt', { good: false, reason: 'lost again' });
  await bench.reconnect();
  bench.readings.set('CommandExt', good(found));
  await bench.reconnect();
  await bench.reconnect();
  expect(bench.writes).toEqual(writes);
});

test('a command that was taken is not withdrawn on the next connection', async () => {
  const bench = new Bench();
  expect(await bench.send('Start')).toEqual({});
  bench.readings.set('CommandExt', good(4));
  await bench.reconnect();
  expect(bench.commands).toEqual(['CommandExt=4']);
});
