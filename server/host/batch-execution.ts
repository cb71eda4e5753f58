import type { Claim } from '../../engine/arbitration/index.ts';
import {
  advanceBatch,
  batchHeadline,
  batchNeedsScans,
  batchStatus,
  claimOf,
  createBatch,
  currentPhase,
  phaseAt,
  unitsNeededBy,
} from '../../engine/batch/index.ts';
import type { BatchInput, BatchPlan, BatchRun, BatchStatus } from '../../engine/batch/index.ts';
import type { Request, TagBinding, TagImage, World } from '../../engine/phase/index.ts';
import type { SavedRun } from '../store/run-writes.ts';
import { fromJson } from '../store/schema.ts';
import { restoreBatch, saveBatch } from './batch-pages.ts';
import { equipmentOf, namedTags, realUnitsOf } from './execution.ts';
import type { Execution, Headline, LoadedPlan, PlacedPhase, Progress } from './execution.ts';

class BatchExecution implements Execution {
  readonly run: BatchRun;
  readonly #plan: BatchPlan;

  constructor(plan: BatchPlan, run: BatchRun) {
    this.#plan = plan;
    this.run = run;
  }

  get needsScans(): boolean {
    return batchNeedsScans(this.run);
  }

  get units(): string[] {
    return [...this.run.units];
  }

  save(): SavedRun {
    return saveBatch(this.run);
  }

  advance(input: BatchInput, world: World): Progress {
    return advanceBatch(this.#plan, this.run, input, world);
  }

  claim(): Omit<Claim, 'id'> {
    return claimOf(this.#plan, this.run);
  }

  unitsNeededBy(request: Request): string[] {
    return unitsNeededBy(this.#plan, this.run, request);
  }

  firstRealUnits(): string[][] {
    const { elements, phases } = this.#plan;
    const indexes = elements.find(({ phase }) => phase)?.phase?.plans ?? [];
    const choices = indexes.flatMap((index) => phases[index] ?? []).map(realUnitsOf);
    return choices.some((units) => units.length === 0) ? [] : choices;
  }

  tags(): TagBinding[] {
    return this.#plan.phases.flatMap(namedTags);
  }

  headline(tags: TagImage): Headline {
    const { state, message, current: path, phasesDone, phases, units, queued } = batchHeadline(this.#plan, this.run);
    const element = this.#plan.elements.find((each) => each.path === path);
    const phase = this.currentPhase()?.status(tags);
    const progress = {
      path,
      title: element ? element.description || element.name : '',
      phasesDone,
      phases,
      units,
      queued: queued !== null,
      awaitsAdvance: (state === 'Running' && this.run.awaitsAdvance) || phase?.refusals.Advance === null,
      awaitedResults: phase?.awaitedResults ?? [],
    };
    return { state, message, progress };
  }

  currentPhase(): PlacedPhase | undefined {
    return this.phaseAt(currentPhase(this.#plan, this.run)?.path ?? null);
  }

  phaseAt(path: string | null): PlacedPhase | undefined {
    const phase = path === null ? undefined : phaseAt(this.#plan, this.run, path);
    return phase && { ...phase, path };
  }

  batchStatus(tags: TagImage): BatchStatus {
    return batchStatus(this.#plan, this.run, tags);
  }
}

export function loadBatchPlan(text: string): LoadedPlan {
  const plan = fromJson<BatchPlan>(text);
  const phases = new Set(plan.elements.filter(({ phase }) => phase).map(({ path }) => path));
  return {
    ...equipmentOf(plan.phases),
    create(parameters, actor, now) {
      const created = createBatch(plan, parameters, actor, now);
      if (!created.ok) return created;
      const progress = created.value;
      return { ok: true, value: { execution: new BatchExecution(plan, progress.run), progress } };
    },
    restore: (saved) => new BatchExecution(plan, restoreBatch(saved)),
    hasPhase: (path) => phases.has(path),
  };
}
