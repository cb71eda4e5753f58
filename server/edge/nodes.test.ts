/** One runtime, asked by several nodes of a cluster. */
import { describe, expect, test } from 'vitest';
import type { Conversation } from './conversation.ts';
import type { Authority, EdgeUnitState, UnitWishes } from './protocol.ts';
import { Bench, edgeUnit, HEARTBEAT_MS, orderFor, VALVE } from './testing/bench.ts';

const FIRST = orderFor('staged-fill');
const SECOND = orderFor('fallback-fill');

function tankOf({ state }: Bench): EdgeUnitState {
  return state.units.find(({ name }) => name === 'tank')!;
}

function authorityOf(bench: Bench, run: string): Authority {
  return bench.authority({ run, seen: [['tank', tankOf(bench).tenancy]] }, ['tank', 'skid']);
}

function connections(bench: Bench): [Conversation, Conversation] {
  const first = bench.conversation;
  bench.connect();
  return [first, bench.conversation];
}

describe('a unit that has passed to another run', () => {
  test.each([true, false])('takes nothing that the earlier one sent, which had arrived before: %s', async (arrived) => {
    const bench = await Bench.start('skid');
    if (arrived) await bench.arm(FIRST, authorityOf(bench, 'earlier'));
    const late = authorityOf(bench, 'earlier');
    expect(await bench.arm(SECOND, authorityOf(bench, 'later'))).toEqual({});
    expect((await bench.arm(FIRST, late)).refusal).toMatch(/passed to another run/);
    expect(tankOf(bench).armed).toMatchObject({ id: SECOND.id, run: 'later' });

    await bench.ask('disarm', { authority: authorityOf(bench, 'later'), id: SECOND.id });
    await bench.restart();
    expect((await bench.open(null, late)).refusal).toMatch(/passed to another run/);
    const call = { unit: 'skid', service: 'dose', args: [] };
    expect((await bench.ask('call', { authority: late, id: 'call', call })).failure).toMatch(/passed to another run/);
    expect(bench.landed).toEqual([]);

    await bench.look();
    expect(await bench.open(null, authorityOf(bench, 'earlier'))).toEqual({});
  });

  test('takes the write that follows the arming unanswered, and not one that was queued before', async () => {
    const bench = await Bench.start();
    const resume = bench.stall();
    const queued = bench.open(null, authorityOf(bench, 'earlier'));
    await bench.look();
    const later = authorityOf(bench, 'later');
    await bench.arm(SECOND, later);
    const next = bench.open(SECOND.id, later);
    await bench.ask('disarm', { authority: later, id: SECOND.id });
    await bench.arm(FIRST, later);
    resume();
    expect(await Promise.all([queued, next])).toEqual([{ refusal: expect.any(String) }, {}]);
    expect(bench.landed).toEqual([`${VALVE}=true`]);
  });
});

describe('the version of a unit', () => {
  async function twoNodes() {
    const bench = await Bench.start();
    const [a, b] = connections(bench);
    const wish = async (node: Conversation, version: number | null, use: Partial<UnitWishes> = {}) => {
      bench.conversation = node;
      await bench.ask('wishes', { units: version ? [edgeUnit('tank', version)] : [], own: [], foreign: [], ...use });
      return bench.state.units[0]?.version;
    };
    return { bench, a, b, wish };
  }

  test('changes, or goes, once no node wants it as it is', async () => {
    const { bench, a, b, wish } = await twoNodes();
    expect([await wish(a, 1), await wish(b, 2), await wish(a, 2), await wish(b, null)]).toEqual([1, 1, 2, 2]);
    a.end();
    expect((await bench.look()).units).toEqual([]);
    expect(await wish(a, 2)).toBeUndefined();
  });

  test('is that of the node whose run holds it, also while that node has no link', async () => {
    const { bench, a, b, wish } = await twoNodes();
    expect([await wish(b, 2), await wish(a, 1, { own: ['tank'] })]).toEqual([2, 1]);
    await wish(b, 2, { foreign: ['tank'] });
    a.end();
    expect((await bench.look()).units).toMatchObject([{ version: 1 }]);
    expect([await wish(b, null, { foreign: ['tank'] }), await wish(b, 2)]).toEqual([1, 2]);
  });

  test('stays when the last link ends', async () => {
    const { bench, a, b, wish } = await twoNodes();
    await wish(a, 1);
    a.end();
    bench.conversation = b;
    expect((await bench.look()).units).toMatchObject([{ version: 1 }]);
  });
});

test('a node that was told of a hold is told when another has stored it', async () => {
  const bench = await Bench.start();
  const [a, b] = connections(bench);
  await bench.arm(FIRST);
  await bench.pass(HEARTBEAT_MS + 2_000);
  const { id } = (await bench.look()).holds[0]!.hold;
  bench.conversation = a;
  await bench.ask('joined', id);
  bench.conversation = b;
  expect(await bench.look()).toMatchObject({ joined: [id], units: [{ term: expect.any(String) }] });
});
