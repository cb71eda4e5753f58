/** What an edge runtime did on its own: how it joins the record, and what it means for the phase. */
import { copyOf } from '../copy.ts';
import type { JournalEntry, JournalFact, LocalChart, LocalHold } from './io.ts';
import { enterState, failTransitional, holdWithoutChart } from './lifecycle.ts';
import { forgetWrites } from './outbox.ts';
import { differs, noteWritten, tagAt } from './posture.ts';
import type { JoinedHold, Transitional } from './run.ts';
import type { Scan } from './scan.ts';
import { COMMAND_TABLE, isOutOfWork } from './states.ts';

type Recorder = { record(text: string, fact: JournalFact): void };

function describeChart({ chart, unit, failure }: LocalChart): string {
  const name = chart === 'holdingChart' ? 'the holding chart' : `the safe-state chart of ${unit}`;
  return failure === undefined ? name : `${name} (${failure})`;
}

export function describeLocalHold({ edge, path, charts }: LocalHold): string {
  const ran = charts.length > 0 ? `ran ${charts.map(describeChart).join(', and ')}` : 'had no chart to run';
  return `The edge runtime "${edge}" lost the server${path === null ? '' : ` during "${path}"`} and ${ran}`;
}

/** The runtime's alarms and the like have numbers of its own, so only their words are kept. */
function factOf(entry: JournalEntry): JournalFact {
  const { seq: _seq, at: _at, text: _text, ...fact } = entry;
  return fact.type === 'step' || fact.type === 'message' || fact.type === 'write' ? fact : { type: 'notice' };
}

/** Says whether it is new to `run`, which is a phase's or a batch's. */
export function recordLocalHold(recorder: Recorder, run: { joinedHolds?: string[] }, hold: LocalHold): boolean {
  const { id, edge: name, startedAt, endedAt } = hold;
  if (run.joinedHolds?.includes(id)) return false;
  (run.joinedHolds ??= []).push(id);
  const charts = hold.charts.map(({ chart, unit, failure }) => ({ chart, unit, ...(failure && { failure }) }));
  recorder.record(describeLocalHold(hold), { type: 'local-hold', id, runtime: name, startedAt, endedAt, charts });
  for (const { unit, journal } of hold.charts) {
    for (const entry of journal) recorder.record(entry.text, { ...factOf(entry), edge: { name, unit, at: entry.at } });
  }
  return true;
}

/** One partition gives one alarm, whether its length or a local hold was the first to tell of it. True if new. */
export function raisePartition(scan: Scan, text: string): boolean {
  const isNew = !scan.run.alarms.some(({ kind }) => kind === 'partition');
  if (isNew) scan.raise('partition', text);
  return isNew;
}

export function joinLocalHold(scan: Scan, hold: LocalHold, earlier: boolean): void {
  const { run } = scan;
  if (!recordLocalHold(scan, run, hold)) return;
  const cause = describeLocalHold(hold);
  raisePartition(scan, cause);
  if (isOutOfWork(run.state)) return scan.clearAlarms('partition');
  // The runtime refuses whatever was sent before its hold, and a late confirmation is older than what it wrote.
  // A later phase may drive other units, though, where a write in flight still lands and must not be overtaken.
  if (!earlier) forgetWrites(scan, 'the local hold');
  const wrote = [...new Map(hold.charts.flatMap((chart) => chart.wrote))];
  for (const [address, value] of wrote) noteWritten(scan, address, value);
  const own = earlier ? [] : hold.charts;
  for (const [slot, value] of own.flatMap(({ assigned }) => assigned)) run.variables[slot] = copyOf(value);
  const unit = scan.plan.equipment?.units[0];
  const joined: JoinedHold = {
    cause,
    wrote,
    ranHoldingChart: own.some(({ chart }) => chart === 'holdingChart'),
    madeSafe: own.some((each) => each.chart === 'safeStateChart' && each.unit === unit && !each.failure),
    failures: hold.charts.flatMap(({ failure, unit: where }) =>
      failure ? `At the edge, on ${where}: ${failure}` : [],
    ),
  };
  if (run.apart) run.apart.holds.push(joined);
  else followLocalHolds(scan, [joined]);
}

/** The plant is no longer as the phase left it, so no chart goes on as if it were. */
export function followLocalHolds(scan: Scan, holds: readonly JoinedHold[]): void {
  const { plan, run } = scan;
  if (holds.length === 0) return;
  for (const { cause, failures } of holds) {
    scan.addCause(cause);
    if (!isOutOfWork(run.state)) for (const failure of failures) scan.raise('action-fault', failure);
  }
  const ranHoldingChart = holds.some((hold) => hold.ranHoldingChart);
  const madeSafe = holds.some((hold) => hold.madeSafe);
  const { transitional } = run;
  if (COMMAND_TABLE[run.state].Hold) {
    if (plan.charts.holdingChart ? ranHoldingChart : madeSafe) holdWithoutChart(scan);
    else enterState(scan, 'Holding');
  } else if (transitional) {
    const { chart, endsIn } = transitional;
    if ((chart === 'holdingChart' && ranHoldingChart) || (chart === 'safeStateChart' && madeSafe)) {
      enterState(scan, endsIn);
    } else failIfOverwritten(scan, transitional, holds);
  }
}

function failIfOverwritten(scan: Scan, { wrote = [] }: Transitional, holds: readonly JoinedHold[]): void {
  const byEdge = new Map(holds.flatMap((hold) => hold.wrote));
  const overwritten = wrote.flatMap(([address, value]) => {
    const [tag, now] = [tagAt(scan.plan, address), byEdge.get(address)];
    return tag && !tag.momentary && now !== undefined && differs(tag, value, now) ? tag.path : [];
  });
  if (overwritten.length > 0) failTransitional(scan, `the local hold overwrote ${overwritten.join(', ')}`);
}
