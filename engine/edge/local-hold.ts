/** What an edge runtime does once it has tripped: the staged chart, or failing that each unit's safe-state chart. */
import { copyOf } from '../copy.ts';
import { LIMITS } from '../limits.ts';
import type { Effect, Input, JournalEntry, LocalChart, World } from '../phase/io.ts';
import type { Advance } from '../phase/scan.ts';
import type { UnitPlan } from '../simulation/plan.ts';
import type { Arming } from './arming.ts';
import { advanceLocalRun, begin, failureOf, isOver, safeStateRun, stagedRun, type LocalRun } from './local-run.ts';

/** Plain JSON with all that it needs. It is stored, and outlives releases: fields may be added, never changed. */
export interface LocalHoldState {
  format: 1;
  runs: LocalRun[];
  /** The safe-state charts that have yet to start. */
  fallback: Pick<UnitPlan, 'name' | 'safeState'>[];
  /** The last number given to a write, by any of its charts. */
  lastEffect: number;
}

/** `recover` is the first input after it was loaded. A write that was not confirmed then goes out again. */
export type LocalHoldInput = Extract<Input, { kind: 'scan' | 'write-done' }> | { kind: 'recover' };

/** The caller stores the hold if it `changed`, and then carries out `effects`. */
export interface LocalHoldAdvance {
  changed: boolean;
  effects: Extract<Effect, { kind: 'write' }>[];
  journal: (JournalEntry & { unit: string })[];
  done: boolean;
}

export function startLocalHold(
  arming: Arming,
  units: readonly UnitPlan[],
  world: World,
): LocalHoldAdvance & { hold: LocalHoldState } {
  const fallback = arming.chart === null ? [] : units.map(({ name, safeState }) => ({ name, safeState }));
  const runs = arming.chart === 'holdingChart' ? [stagedRun(arming, world)] : [];
  const hold: LocalHoldState = { format: 1, runs, fallback, lastEffect: 0 };
  return { ...advanceLocalHold(hold, { kind: 'scan' }, world), changed: true, hold };
}

/** `hold` is updated in place. */
export function advanceLocalHold(hold: LocalHoldState, input: LocalHoldInput, world: World): LocalHoldAdvance {
  const result: LocalHoldAdvance = { changed: false, effects: [], journal: [], done: false };
  for (const local of hold.runs) drive(hold, local, input, world, result);
  if (hold.fallback.length > 0 && hold.runs.every((staged) => isOver(staged) && failureOf(staged) !== undefined)) {
    for (const { name, safeState } of hold.fallback.splice(0)) {
      if (!safeState) continue;
      const local = safeStateRun(name, safeState, world);
      hold.runs.push(local);
      drive(hold, local, { kind: 'scan' }, world, result);
    }
  }
  return { ...result, done: hold.runs.every(isOver) };
}

export function chartsOf({ runs }: LocalHoldState): LocalChart[] {
  return runs.map((local) => {
    const { chart, unit, journal, wrote, run, assignedSlots } = local;
    const failure = failureOf(local);
    const assigned = assignedSlots.map((slot): LocalChart['assigned'][number] => [slot, run.variables[slot] ?? null]);
    return copyOf({ chart, unit, ...(failure !== undefined && { failure }), journal, wrote, assigned });
  });
}

function drive(
  hold: LocalHoldState,
  local: LocalRun,
  input: LocalHoldInput,
  world: World,
  into: LocalHoldAdvance,
): void {
  const { run } = local;
  if (isOver(local)) return;
  if (input.kind === 'write-done') {
    const write = run.writes.find(({ seq }) => seq === input.seq);
    if (!write) return;
    if (input.failure === undefined) local.wrote = [...new Map(local.wrote).set(write.address, write.value)];
  }
  if (run.state === 'Idle') collect(local, begin(local, world), into);
  run.counters.effect = hold.lastEffect;
  const own = input.kind === 'recover' ? { ...input, scannedUntil: run.scannedAt } : input;
  collect(local, advanceLocalRun(local, own, world), into);
  hold.lastEffect = run.counters.effect;
}

function collect(local: LocalRun, { changed, effects, journal }: Advance, into: LocalHoldAdvance): void {
  into.changed ||= changed;
  into.effects.push(...effects.filter((effect) => effect.kind === 'write'));
  // The states are only those of the phase that stands in for the chart.
  for (const entry of journal.filter(({ type }) => type !== 'state' && type !== 'control-gap')) {
    into.journal.push({ ...entry, unit: local.unit });
    const room = LIMITS.localChartEntries - local.journal.length;
    const cut = "The chart's further entries are only in the edge runtime's own log";
    if (room > 0) local.journal.push(room > 1 ? entry : { seq: entry.seq, at: entry.at, text: cut, type: 'notice' });
  }
}
