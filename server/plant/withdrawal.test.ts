import { describe, expect, test } from 'vitest';
import { mtpStateAddress, SimulatedMtpService } from '../../engine/mtp/index.ts';
import { Rig } from '../testing/rig.ts';
import { MtpHandshakes } from './mtp-handshake.ts';

const START = 'CommandExt=4';
const CLEAR = 'CommandExt=0';

const documents = (edge: string, command: string) => `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: doser }
spec:
  class: doser
  controlModules: [{ name: sw, tags: { SKIP: { type: BOOL } } }]
  cmRoles: { switch: sw }
  services: [{ name: dose, mtp: {} }]
  connection: { endpoint: 'opc.tcp://127.0.0.1:1', security: None, namespace: 'urn:rig'${edge} }
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: dose }
spec:
  cmRoles: [switch]
  actionChart:
    initialStep: ask
    steps:
      - { name: ask, waitForAction: false, actionST: "MTP_COMMAND('doser', 'dose', '${command}'); MESSAGE('taken');" }
      - { name: rest }
      - { name: end }
    transitions:
      - { from: ask, to: rest, conditionST: "READ('switch.SKIP')" }
      - { from: rest, to: end, conditionST: "NOT READ('switch.SKIP')" }
  holdingChart:
    initialStep: look
    steps: [{ name: look, actionST: "MESSAGE(MTP_STATE('doser', 'dose'));" }]
`;

describe.each([
  ['a direct unit', ''],
  ['a unit behind an edge runtime', ', edge: { name: north }'],
])('on %s', (_, edge) => {
  /** A running phase whose handshake is stuck at `stuckAt`: that variable reads 0, and writes do not reach it. */
  async function stuck(stuckAt: string, command = 'Start') {
    const rig = await Rig.open();
    const { controller } = edge ? rig.addEdge('north') : rig;
    const module = new SimulatedMtpService({});
    const bench = { stuckAt, writes: [] as string[] };
    const showState = () => controller.tags.set(mtpStateAddress('doser', 'dose'), module.state);
    showState();
    controller.handshakes = new MtpHandshakes(
      { name: 'dose', mtp: {} },
      {
        async read(name) {
          showState();
          return { good: true, value: name === bench.stuckAt ? 0 : module.read(name) };
        },
        async write(name, value, objection) {
          const failure = objection();
          if (failure !== undefined) return { failure };
          bench.writes.push(`${name}=${value}`);
          if (name !== bench.stuckAt) module.write(name, value);
          return {};
        },
      },
      rig.clock,
    );
    await rig.save(documents(edge, command));
    await rig.decide('approve', 'Unit', 'doser');
    await rig.decide('approve', 'PhaseTemplate', 'dose');
    await rig.pass(200);
    const run = await rig.start('dose', 'doser');
    await rig.pass(300);
    expect(bench.writes).toContain('StateAutOp=true');
    /** Gives what is written from now on, once nothing is stuck. */
    const free = async () => {
      [bench.stuckAt, bench.writes] = ['', []];
      await rig.pass(400);
      return bench.writes;
    };
    return { rig, run, controller, module, free };
  }

  test('a Hold withdraws a Start that waits for its mode, and Restart makes it once', async () => {
    const { rig, run, free } = await stuck('StateAutAct');
    await rig.command(run, 'Hold');
    const writes = await free();
    expect([writes, await rig.state(run), await rig.alarms()]).toEqual([[], 'Held', []]);
    await rig.command(run, 'Restart');
    await rig.pass(400);
    expect([writes, await rig.messages(run)]).toEqual([
      ['SrcExtOp=true', START],
      ['Idle', 'taken'],
    ]);
  });

  test('a Start that waits to be enabled is withdrawn when its step is left', async () => {
    const { rig, run, controller, free } = await stuck('CommandEn');
    controller.tags.set('doser/sw.SKIP', true);
    await rig.pass(300);
    expect([await free(), await rig.state(run)]).toEqual([[], 'Running']);
  });

  test.each([
    ['Stop', 'Stopped'],
    ['Abort', 'Aborted'],
  ])('%s clears a standing command, though the run has given up its unit', async (command, state) => {
    const { rig, run, free } = await stuck('CommandExt');
    await rig.command(run, command);
    expect([await free(), await rig.state(run)]).toEqual([[CLEAR], state]);
  });

  test('a Restart must decide about a command that stood when the phase was held', async () => {
    const { rig, run, free } = await stuck('CommandExt');
    await rig.command(run, 'Hold');
    expect(await free()).toEqual([CLEAR]);
    expect(await rig.command(run, 'Restart')).toMatchObject({ verdict: { code: 'resolution-required' } });
  });

  test('a command that is taken at the last moment shows to the holding chart, and is not made again', async () => {
    const { rig, run, module, free } = await stuck('CommandExt');
    module.write('CommandExt', 4);
    await rig.command(run, 'Hold');
    const writes = await free();
    await rig.command(run, 'Restart');
    await rig.pass(400);
    expect([writes, await rig.messages(run)]).toEqual([[], ['Starting', 'taken']]);
  });

  test('a Stop to the service outlasts a Hold of the phase', async () => {
    const { rig, run, free } = await stuck('CommandEn', 'Stop');
    await rig.command(run, 'Hold');
    expect(await free()).toEqual(['CommandExt=8']);
  });
});
