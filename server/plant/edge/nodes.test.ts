/** Two nodes on one store, each on its own clock and with its own link to one runtime. */
import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import type { StateCommand } from '../../../engine/documents/model.ts';
import { TIMING } from '../../../engine/limits.ts';
import { Cluster } from '../../cluster/cluster.ts';
import { phaseTarget } from '../../host/targets.ts';
import { Site } from '../../site.ts';
import type { Store } from '../../store/store.ts';
import { EdgeBox } from '../../testing/edge-box.ts';
import type { EdgeWire } from '../../testing/edge-wire.ts';
import { IDLED, OPEN, openLine, SHUT } from '../../testing/line.ts';
import { SIGNATURE, temporaryFolder, WORKERS } from '../../testing/rig.ts';
import { VirtualClock } from '../../virtual-clock.ts';

interface Node {
  site: Site;
  clock: VirtualClock;
  wire: EdgeWire;
  frozen: boolean;
}

const FAILOVER_MS = 11_000;

/** Both units are behind the runtime. */
async function openNodes(heartbeatSeconds: number, edit = (text: string) => text) {
  const { rig } = await openLine((text) =>
    edit(text)
      .replace('name: south', 'name: north')
      .replaceAll('heartbeatSeconds: 3', `heartbeatSeconds: ${heartbeatSeconds}`),
  );
  const { store: shared, library } = rig.site;
  const plans = {
    mixer: await library.planPhase('charge', 'mixer'),
    store: await library.planPhase('charge', 'store'),
  };
  await rig.site.stop();
  const box = new EdgeBox('north', temporaryFolder(), rig.clock.wallMs);
  onTestFinished(() => box.stop());

  const writes = new Set<Promise<unknown>>();
  const write = ((name, ...args) => {
    const written = shared.write(name, ...args);
    const over: Promise<unknown> = written.catch(() => {}).then(() => writes.delete(over));
    writes.add(over);
    return written;
  }) as Store['write'];
  const settle = async (): Promise<void> => {
    do await Promise.all(writes).then(() => setImmediate());
    while (writes.size > 0);
  };
  const boot = async (): Promise<Node> => {
    const [clock, log] = [new VirtualClock(rig.clock.wallMs), pino({ level: 'silent' })];
    const cluster = new Cluster({ store: { ...shared, write }, clock, log, roles: ['engine'] });
    const site = new Site({ store: cluster.store, clock, log, cluster, thresholds: TIMING, workers: WORKERS });
    await site.start();
    return { site, clock, wire: box.addWire(), frozen: false };
  };
  const nodes = [await boot(), await boot()] as const;

  const pass = async (ms: number): Promise<void> => {
    for (let leftMs = ms; leftMs > 0; leftMs -= TIMING.scanMs) {
      await box.pass(TIMING.scanMs);
      for (const { site, clock, wire, frozen } of nodes) {
        if (!frozen) wire.dial(site.edges);
        await settle();
        if (frozen) clock.jump(TIMING.scanMs);
        else await clock.run(TIMING.scanMs, settle);
      }
    }
  };
  const during = async <Result>(work: Promise<Result>): Promise<Result> => {
    const pending = Symbol();
    while ((await Promise.race([work, settle().then(() => pending)])) === pending) await pass(TIMING.scanMs);
    return work;
  };
  const command = ({ site }: Node, run: string, name: StateCommand) =>
    during(
      site.host.request(phaseTarget(run), { kind: 'command', command: name, actor: 'operator', signature: SIGNATURE }),
    );
  /** New runs go to each node in turn. */
  const start = async (node: Node, unit: keyof typeof plans, seconds = 200): Promise<string> => {
    const order = { ...plans[unit], lotId: null, parameters: { seconds }, actor: 'operator' };
    const { id } = (await during(node.site.host.create(order, phaseTarget))).view;
    const { owner } = await shared.reads
      .selectFrom('runs')
      .select('owner')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    if (owner !== node.site.cluster?.id) return start(node, unit, seconds);
    await command(node, id, 'Start');
    await pass(500);
    return id;
  };
  const state = async ({ site }: Node, run: string) => (await site.host.view(phaseTarget(run))).status.state;
  await pass(500);
  return { rig, box, received: box.controller.received, nodes, pass, during, command, start, state };
}

/** The runtime gives up a silent link, and what was on its way over it arrives when the result is called. */
function freeze(node: Node): () => void {
  node.frozen = true;
  node.wire.cut();
  return () => {
    node.frozen = false;
    node.wire.mend();
  };
}

test('runs on two nodes share a runtime, each node shows both, and a hand-over causes no hold', async () => {
  const { rig, box, received, nodes, pass, during, start, state } = await openNodes(1);
  const [a, b] = nodes;
  const runs = [await start(a, 'mixer', 4), await start(b, 'store', 4)];
  for (const { site } of nodes) {
    for (const unit of ['mixer', 'store']) {
      expect(site.plant.link(unit)).toMatchObject({ problem: null, armed: 'holdingChart' });
      expect(site.plant.read(`${unit}/xv.CMD`)).toEqual({ good: true, value: true });
    }
  }
  await during(a.site.host.handOver());
  a.wire.asked.length = 0;
  await pass(5_000);
  expect(await Promise.all(runs.map((run) => state(b, run)))).toEqual(['Complete', 'Complete']);
  expect(received.filter((write) => write.startsWith('mixer'))).toEqual([OPEN, SHUT]);
  expect([await rig.alarms(), box.guarded]).toEqual([[], []]);
  expect(new Set(a.wire.asked)).toEqual(new Set(['beat', 'wishes']));
});

test('a failover within the time-out causes no hold, and what the frozen owner had sent is refused', async () => {
  const { rig, box, received, nodes, pass, command, start, state } = await openNodes(15);
  const [a, b] = nodes;
  a.wire.cutsAt = (name) => name === 'write';
  const run = await start(a, 'mixer');
  const thaw = freeze(a);
  await pass(FAILOVER_MS + 6_000);
  expect([await state(b, run), await rig.alarms(), received]).toEqual(['Running', [], [OPEN]]);
  await command(b, run, 'Hold');
  await pass(500);
  thaw();
  await pass(2_000);
  expect(a.wire.asked).toContain('write');
  expect([await state(a, run), received, box.guarded]).toEqual(['Held', [OPEN, ...IDLED], []]);
});

test('a slower one is a partition, whose hold joins the record once and is then gone from every node', async () => {
  const { rig, received, nodes, pass, command, start, state } = await openNodes(3);
  const [a, b] = nodes;
  const run = await start(a, 'mixer', 2);
  const thaw = freeze(a);
  await pass(5_000);
  expect([received, await rig.journal(run, 'local-hold')]).toEqual([[OPEN, ...IDLED], []]);
  expect(b.site.plant.link('mixer')?.problem).toMatch(/is making mixer safe/);
  await pass(FAILOVER_MS - 5_000);
  expect(await state(b, run)).toBe('Held');
  thaw();
  await pass(2_000);
  for (const { site } of nodes) expect([site.plant.link('mixer')?.problem, site.edges.holds()]).toEqual([null, []]);
  await command(a, run, 'Restart');
  await pass(3_000);
  expect([await state(a, run), received]).toEqual(['Complete', [OPEN, ...IDLED, OPEN, SHUT]]);
  expect([await rig.journal(run, 'local-hold'), await rig.messages(run)]).toEqual([[expect.anything()], ['idling']]);
});

test('a node leaves the hold of another’s run alone, until that node is gone and the run has ended', async () => {
  const { rig, nodes, pass, start, state } = await openNodes(3);
  const [a, b] = nodes;
  a.wire.cutsAt = (name) => name === 'disarm';
  const run = await start(a, 'mixer', 0);
  await pass(5_000);
  expect([await state(b, run), b.site.edges.holds().length, b.wire.asked.includes('joined')]).toEqual([
    'Complete',
    1,
    false,
  ]);
  freeze(a);
  await pass(FAILOVER_MS);
  await b.site.host.settle();
  await pass(2_000);
  expect([await rig.messages(run), b.site.plant.link('mixer')?.problem]).toEqual([['idling'], null]);
});

test('a unit passes to a run on another node, which the late arming of the earlier run cannot take it from', async () => {
  const { box, received, nodes, pass, start, state } = await openNodes(3, (text) =>
    text.replace(/"(WRITE\('inlet.CMD', \w+\);)"/g, '"IF seconds > 1.0 THEN $1 END_IF;"'),
  );
  const [a, b] = nodes;
  a.wire.cutsAt = (name) => name === 'arm';
  const earlier = await start(a, 'mixer', 0.2);
  const later = await start(b, 'mixer');
  expect([await state(b, earlier), a.wire.asked.includes('arm')]).toEqual(['Complete', false]);
  a.wire.mend();
  await pass(4_000);
  expect([a.wire.asked.includes('arm'), box.guarded]).toEqual([true, ['mixer']]);
  expect([await state(b, later), received]).toEqual(['Running', [OPEN]]);
});
