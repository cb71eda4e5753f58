import type { Claim } from '../../engine/arbitration/index.ts';
import type { BatchInput } from '../../engine/batch/index.ts';
import { advance, createRun, isAtRest, phaseMessage, phaseRefusal, phaseStatus } from '../../engine/phase/index.ts';
import type { Plan, Request, Run, TagBinding, TagImage, World } from '../../engine/phase/index.ts';
import { DORMANT_STATES, type SavedRun } from '../store/run-writes.ts';
import { fromJson } from '../store/schema.ts';
import { equipmentOf, namedTags, realUnitsOf } from './execution.ts';
import type { Execution, Headline, LoadedPlan, PlacedPhase, Progress } from './execution.ts';
import { sharingCharts } from './shared-charts.ts';

/** A lone phase takes all its units with the command that sets it to work, and never queues. */
class PhaseExecution implements Execution {
  readonly run: Run;
  units: string[];
  readonly #plan: Plan;

  constructor(plan: Plan, run: Run, units: string[]) {
    this.#plan = plan;
    this.run = run;
    this.units = units;
  }

  get needsScans(): boolean {
    return !isAtRest(this.run.state);
  }

  save(): SavedRun {
    return { json: JSON.stringify(this.run), pages: [] };
  }

  advance(input: BatchInput, world: World): Progress {
    if (input.kind === 'granted' || input.kind === 'queued') throw new Error('a lone phase asks for no ruling');
    const taken = input.kind === 'command' ? this.unitsNeededBy(input, world.tags) : [];
    const progress = advance(this.#plan, this.run, input, world);
    if (DORMANT_STATES.includes(this.run.state)) this.units = [];
    else if (taken.length > 0) this.units = taken;
    return progress;
  }

  claim(): Omit<Claim, 'id'> {
    return { held: this.units, ahead: [], ticket: null, options: [] };
  }

  unitsNeededBy(request: Request, tags: TagImage): string[] {
    if (this.units.length > 0 || request.kind !== 'command') return [];
    const { command } = request;
    const { charts, equipment } = this.#plan;
    const runsChart =
      command === 'Start' ||
      (command === 'Reset' && charts.resettingChart) ||
      (command === 'Abort' && (charts.abortingChart ?? equipment?.safeState));
    const accepted = runsChart && phaseRefusal(this.#plan, this.run, command, tags) === null;
    return accepted ? (equipment?.units ?? []) : [];
  }

  firstRealUnits(): string[][] {
    return this.#plan.equipment?.real ? [realUnitsOf(this.#plan)] : [];
  }

  tags(): TagBinding[] {
    return namedTags(this.#plan);
  }

  headline(): Headline {
    return { state: this.run.state, message: phaseMessage(this.run), progress: null };
  }

  currentPhase(): PlacedPhase {
    const [plan, run] = [this.#plan, this.run];
    const unit = plan.equipment?.units[0] ?? null;
    return { path: null, plan, run, unit, status: (tags) => phaseStatus(plan, run, tags) };
  }

  phaseAt(path: string | null): PlacedPhase | undefined {
    return path === null ? this.currentPhase() : undefined;
  }

  batchStatus(): undefined {
    return undefined;
  }
}

export function loadPhasePlan(text: string): LoadedPlan {
  const plan = sharingCharts(fromJson<Plan>(text));
  return {
    ...equipmentOf([plan]),
    create(parameters, actor, now) {
      const created = createRun(plan, parameters, actor, now);
      if (!created.ok) return created;
      const progress = created.value;
      return { ok: true, value: { execution: new PhaseExecution(plan, progress.run, []), progress } };
    },
    restore: ({ json }, units) => new PhaseExecution(plan, fromJson<Run>(json), units),
    hasPhase: () => false,
  };
}
