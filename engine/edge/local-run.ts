/** One chart of a local hold, as a phase that has nothing to do but hold. So it runs exactly as on the server. */
import type { ChartSet, PlanChart } from '../chart/plan.ts';
import { copyOf } from '../copy.ts';
import { TIMING } from '../limits.ts';
import { advance } from '../phase/advance.ts';
import { idleRun } from '../phase/create.ts';
import type { Input, LocalChart, World } from '../phase/io.ts';
import { enterState } from '../phase/lifecycle.ts';
import type { Equipment, Plan } from '../phase/plan.ts';
import type { Run } from '../phase/run.ts';
import { Scan, type Advance } from '../phase/scan.ts';
import type { Variables } from '../st/index.ts';
import type { StagedChart } from './arming.ts';

export interface LocalRun extends Pick<LocalChart, 'chart' | 'unit' | 'journal' | 'wrote'> {
  plan: Plan;
  run: Run;
  assignedSlots: number[];
}

function holdOnly({ program, steps, forks }: ChartSet, chart: PlanChart, equipment: Equipment): Plan {
  const nothing = { parameters: [], outputs: [], holdWhen: [], tagPaths: [] };
  const [charts, budgetMs] = [{ actionChart: chart }, TIMING.defaultBudgetMs];
  return { format: 1, template: 'local hold', budgetMs, ...nothing, charts, program, steps, forks, equipment };
}

function localRun(chart: LocalRun['chart'], unit: string, plan: Plan, variables: Variables, world: World): LocalRun {
  const run = { ...idleRun(plan, variables, world), hasWritten: true };
  return { chart, unit, plan, run, journal: [], wrote: [], assignedSlots: [] };
}

export function stagedRun(staged: StagedChart, world: World): LocalRun {
  const { unit, set, holdingChart, tags, budgetMs, variables } = staged;
  const plan = holdOnly(set, holdingChart, { units: [unit], tags, safeState: null });
  const charts = { ...plan.charts, holdingChart };
  return localRun('holdingChart', unit, { ...plan, budgetMs, charts }, copyOf(variables), world);
}

export function safeStateRun(unit: string, safeState: NonNullable<Equipment['safeState']>, world: World): LocalRun {
  const plan = holdOnly(safeState, safeState.chart, { units: [unit], tags: [], safeState });
  return localRun('safeStateChart', unit, plan, [], world);
}

/** Enters the chart's first step. */
export function begin({ plan, run }: LocalRun, world: World): Advance {
  const scan = new Scan(plan, run, world);
  enterState(scan, 'Holding');
  return scan.result();
}

/**
 * Notes each variable that the chart assigns. Comparing values would miss one that it sets to what it was when staged,
 * and that the action chart has changed since.
 */
export function advanceLocalRun(local: LocalRun, input: Input, world: World): Advance {
  const { plan, run, assignedSlots } = local;
  const { variables } = run;
  const before = variables.map((value) => JSON.stringify(value));
  const note = (slot: number): void => {
    if (!assignedSlots.includes(slot)) assignedSlots.push(slot);
  };
  run.variables = new Proxy(variables, {
    set(target, slot, value) {
      note(Number(slot));
      return Reflect.set(target, slot, value);
    },
  });
  // No verdict applies to a chart that must run to its end, however long the runtime was down.
  const thresholds = { unscannedMs: TIMING.unscannedMs, controlGapMs: Infinity };
  const advanced = advance(plan, run, input, { ...world, thresholds });
  run.variables = variables;
  // An array or struct changes in place.
  for (const [slot, value] of variables.entries()) if (JSON.stringify(value) !== before[slot]) note(slot);
  return advanced;
}

/** It has ended, and nothing of it can land after what follows. */
export function isOver({ run }: LocalRun): boolean {
  return run.state === 'Held' && run.writes.length === 0;
}

export function failureOf({ run }: LocalRun): string | undefined {
  return run.alarms.find(({ kind }) => kind === 'action-fault')?.text;
}
