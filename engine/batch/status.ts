import { STATE_COMMANDS, type PhaseState, type Scalar, type StateCommand } from '../documents/model.ts';
import { statusMessages } from '../phase/apart.ts';
import { phaseStatus, type PhaseStatus, type Plan, type Run, type TagImage } from '../phase/index.ts';
import { choicesOf } from './choices.ts';
import { currentPhase, elementAt, nextPhase, openPhase, phasePlan, runningMs } from './elements.ts';
import type { BatchPlan } from './plan.ts';
import { commandRefusal } from './requests.ts';
import type { BatchRun } from './run.ts';
import { BatchScan } from './scan.ts';
import type { BatchHeadline, BatchStatus, ElementStatus } from './status-types.ts';
import { describeWait, queuedFor } from './units.ts';

type Refusals = PhaseStatus['refusals'];

export interface BatchPhase {
  /** While its class is not settled, that for the first unit of the class. */
  plan: Plan;
  /** Null unless it is the latest to have started. */
  run: Run | null;
  unit: string | null;
  status(tags: TagImage): PhaseStatus;
}

const NOTHING_ASKED = {
  engineStalledSince: null,
  prompts: [],
  awaitedResults: [],
  restartNeeds: { signature: false, unknownCalls: [] },
} satisfies Partial<PhaseStatus>;

function eachCommand(refusal: (command: StateCommand | 'Advance') => string | null): Refusals {
  return Object.fromEntries([...STATE_COMMANDS, 'Advance' as const].map((each) => [each, refusal(each)])) as Refusals;
}

function refusalsOf(plan: BatchPlan, run: BatchRun, tags: TagImage, phase: PhaseStatus | null): Refusals {
  const scan = new BatchScan(plan, run, { ...run.scannedAt, tags });
  return eachCommand(
    (command) =>
      commandRefusal(scan, command)?.message ?? (command !== 'Pause' && phase ? phase.refusals[command] : null),
  );
}

function stateAt(run: BatchRun, index: number): PhaseState {
  const record = run.elements[index];
  if (!record) return 'Idle';
  if (record.end) return 'Complete';
  return run.phase && index === run.phaseElement ? run.phase.state : run.state;
}

function unitAt(plan: BatchPlan, run: BatchRun, index: number, choices: string[][]): string | null {
  const [only = null, ...others] = choices[elementAt(plan, index).phase?.place ?? -1] ?? [];
  return run.elements[index]?.unit ?? (others.length > 0 ? null : only);
}

function shared(values: (string | null)[]): string | null {
  return values.every((value) => value === values[0]) ? (values[0] ?? null) : null;
}

function elementStatus(
  plan: BatchPlan,
  run: BatchRun,
  index: number,
  open: PhaseStatus | null,
  choices: string[][],
): ElementStatus {
  const { name, path, description, level, template, end, budgetMs, phase } = elementAt(plan, index);
  const record = run.elements[index];
  const children: ElementStatus[] = [];
  for (let child = index + 1; child < end; child = elementAt(plan, child).end)
    children.push(elementStatus(plan, run, child, open, choices));
  const limitMs = phase ? phasePlan(plan, index, null).budgetMs : budgetMs;
  const spentMs = record ? (record.end?.spentMs ?? runningMs(run) - record.budgetFromMs) : 0;
  return {
    name,
    path,
    description,
    level,
    template,
    state: stateAt(run, index),
    unit: phase ? unitAt(plan, run, index, choices) : shared(children.map(({ unit }) => unit)),
    unitClass: phase
      ? (plan.places[phase.place ?? -1]?.unitClass ?? null)
      : shared(children.map(({ unitClass }) => unitClass)),
    startedAt: record?.startedAt ?? null,
    endedAt: record ? (record.end?.at ?? run.endedAt) : null,
    budget: limitMs === null ? null : { seconds: limitMs / 1_000, spentSeconds: Math.round(spentMs) / 1_000 },
    parameters: record?.parameters ?? {},
    outputs: record?.end?.outputs ?? (open && index === run.phaseElement ? open.outputs : {}),
    children,
  };
}

function outputsOf({ path, outputs, children }: ElementStatus): [string, Scalar][] {
  const own = Object.entries(outputs).map(([name, value]): [string, Scalar] => [`${path}.${name}`, value]);
  return [...own, ...children.flatMap(outputsOf)];
}

/** What a list shows of a batch, which costs far less than its tree. */
export function batchHeadline(plan: BatchPlan, run: BatchRun): BatchHeadline {
  const phase = openPhase(plan, run);
  const next = run.state === 'Idle' ? null : nextPhase(plan, run);
  const queued = queuedFor(plan, run);
  const waiting = run.awaitsAdvance ? "Waiting for the operator's Advance" : queued && describeWait(queued);
  let [phases, phasesDone] = [0, 0];
  plan.elements.forEach((element, index) => {
    if (element.phase) phases++;
    if (element.phase && run.elements[index]?.end) phasesDone++;
  });
  return {
    state: run.state,
    message: [...run.causes, ...(phase ? statusMessages(phase.run) : [])].join('; ') || (waiting ?? ''),
    current: phase?.path ?? (next === null ? null : elementAt(plan, next).path),
    phasesDone,
    phases,
    units: run.units,
    queued,
  };
}

/** A snapshot that shares nothing that the batch will change. */
export function batchStatus(plan: BatchPlan, run: BatchRun, tags: TagImage): BatchStatus {
  const phase = openPhase(plan, run);
  const open = phase && phaseStatus(phase.plan, phase.run, tags);
  const recipe = elementStatus(plan, run, 0, open, choicesOf(plan, run));
  const { engineStalledSince, prompts, awaitedResults, restartNeeds } = open ?? NOTHING_ASKED;
  return {
    ...batchHeadline(plan, run),
    mode: open?.mode ?? run.mode,
    children: recipe.children,
    startedAt: recipe.startedAt,
    endedAt: run.endedAt,
    budget: recipe.budget,
    awaitsAdvance: run.awaitsAdvance,
    controlGap: run.controlGap,
    engineStalledSince,
    ...(open?.apart && { apart: open.apart }),
    ...(open?.readBack && { readBack: open.readBack }),
    ...(open?.edgeNotice && { edgeNotice: open.edgeNotice }),
    parameters: run.parameters,
    outputs: Object.fromEntries(outputsOf(recipe)),
    prompts,
    awaitedResults,
    keptResults: run.keptResults.map(({ name, value, unit, at }) => ({ name, value, ...(unit && { unit }), at })),
    refusals: refusalsOf(plan, run, tags, open),
    restartNeeds,
  };
}

/** Any phase of the batch, seen as a lone phase is. */
export function phaseAt(plan: BatchPlan, run: BatchRun, path: string): BatchPhase | undefined {
  const index = plan.elements.findIndex((element) => element.phase && element.path === path);
  if (index < 0) return undefined;
  const unit = unitAt(plan, run, index, choicesOf(plan, run));
  const planned = phasePlan(plan, index, unit);
  const latest = currentPhase(plan, run)?.path === path ? run.phase : null;
  const status = (tags: TagImage): PhaseStatus => {
    const record = run.elements[index];
    const own = latest && phaseStatus(planned, latest, tags);
    if (own && !record?.end) return { ...own, refusals: refusalsOf(plan, run, tags, own) };
    return {
      state: stateAt(run, index),
      mode: run.mode,
      message: '',
      sfcStatus: { activeSteps: [], completedSteps: record?.end?.completedSteps ?? [] },
      transitional: null,
      controlGap: null,
      parameters: record?.parameters ?? {},
      outputs: record?.end?.outputs ?? {},
      ...NOTHING_ASKED,
      ...own,
      refusals: eachCommand(() => `The phase "${path}" is not running. Command its batch.`),
    };
  };
  return { plan: planned, run: latest, unit, status };
}
