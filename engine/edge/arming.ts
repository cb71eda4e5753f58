/** What an edge runtime is to run for a phase if its heartbeat stops. */
import type { ChartSet, PlanChart } from '../chart/plan.ts';
import { copyOf } from '../copy.ts';
import type { Plan, TagBinding } from '../phase/plan.ts';
import type { Run } from '../phase/run.ts';
import { isAbandoned, isAtRest } from '../phase/states.ts';
import type { Variables } from '../st/index.ts';
import { excerptOf, unitsNamedBy } from './excerpt.ts';

export interface StagedChart {
  chart: 'holdingChart';
  template: string;
  unit: string;
  budgetMs: number;
  set: ChartSet;
  holdingChart: PlanChart;
  tags: TagBinding[];
  /** The parameters are among them. A chart that can be armed reads none that another chart assigns. */
  variables: Variables;
}

/** Plain JSON, which the runtime stores. With a null `chart` it trips, and so shuts the server out, but runs nothing. */
export type Arming = StagedChart | { chart: 'safeStateChart' | null };

const namedUnits = new WeakMap<Plan, string[]>();

function canStage(plan: Plan, chart: PlanChart, ownedUnits: readonly string[]): boolean {
  if (plan.notEdgeArmable?.length) return false;
  let units = namedUnits.get(plan);
  if (!units) {
    const named = unitsNamedBy(plan, chart);
    // A chart that names no tag still runs only once: beside the phase's own unit.
    namedUnits.set(plan, (units = named.length > 0 ? named : (plan.equipment?.units.slice(0, 1) ?? [])));
  }
  return units.every((unit) => ownedUnits.includes(unit));
}

/** For the runtime that owns `ownedUnits`. Undefined where nothing is armed. */
export function armedChart(plan: Plan, run: Run, ownedUnits: readonly string[]): Arming['chart'] | undefined {
  if (isAtRest(run.state)) return undefined;
  if (isAbandoned(run.state) || run.transitional?.chart === 'safeStateChart') return 'safeStateChart';
  const { holdingChart } = plan.charts;
  if (!holdingChart) return run.hasWritten ? 'safeStateChart' : null;
  return canStage(plan, holdingChart, ownedUnits) ? 'holdingChart' : 'safeStateChart';
}

export function armingOf(plan: Plan, run: Run, ownedUnits: readonly string[]): Arming {
  const chart = armedChart(plan, run, ownedUnits) ?? null;
  if (chart !== 'holdingChart') return { chart };
  const { template, budgetMs, charts, equipment } = plan;
  const [unit] = equipment?.units ?? [];
  if (!charts.holdingChart || !equipment || unit === undefined) throw new Error(`${template} has no unit to arm`);
  return {
    chart,
    template,
    unit,
    budgetMs,
    set: excerptOf(plan, charts.holdingChart),
    holdingChart: charts.holdingChart,
    tags: equipment.tags,
    variables: copyOf(run.variables),
  };
}
