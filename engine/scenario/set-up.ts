import { planBatch, planPhase, planUnit } from '../admission/index.ts';
import { createBatch, type BatchPlan } from '../batch/index.ts';
import type { Document, ScenarioSpec, Unit } from '../documents/model.ts';
import { createRun, type Plan } from '../phase/index.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { BatchHost, PhaseHost, type Host } from './hosts.ts';
import { unitsAmong, type Subject } from './subjects.ts';
import { VIRTUAL_START, type HostOptions } from './virtual-host.ts';
import { VirtualPlant } from './virtual-plant.ts';

/** Everything of a scenario but its subject and its script. */
export type Setting = Omit<ScenarioSpec, 'phase' | 'recipe' | 'script'>;

/** As it is to be written: in the usual order, and without what is absent or empty. */
export function withoutBlanks({ description, unit, parameters, tags, services, writeDelay }: Setting): Setting {
  const fields = Object.entries({ description, unit, parameters, tags, services, writeDelay });
  return Object.fromEntries(
    fields.filter(([, value]) => (typeof value === 'object' ? Object.keys(value).length > 0 : value !== undefined)),
  );
}

export function planSubject(
  subject: Subject,
  documents: readonly Document[],
  unit: Unit | null,
): Verdict<Plan | BatchPlan> {
  if (subject.kind === 'PhaseTemplate')
    return planPhase(subject, unit && { unit, units: unitsAmong(documents), virtual: true });
  return planBatch(subject, documents, unit && { unit: unit.metadata.name, virtual: true });
}

function createHost(
  plan: Plan | BatchPlan,
  plant: VirtualPlant,
  { parameters = {} }: Setting,
  options?: HostOptions,
): Verdict<Host> {
  if ('elements' in plan) {
    const batch = createBatch(plan, parameters, 'operator', VIRTUAL_START);
    return batch.ok ? { ok: true, value: new BatchHost(plan, batch.value, plant, options) } : batch;
  }
  const run = createRun(plan, parameters, 'operator', VIRTUAL_START);
  return run.ok ? { ok: true, value: new PhaseHost(plan, run.value, plant, options) } : run;
}

/** An Idle run of `subject` on a virtual plant. The documents must have been admitted. */
export function setUp(
  subject: Subject,
  documents: readonly Document[],
  setting: Setting,
  options?: HostOptions,
): Verdict<Host> {
  const units = new Map(unitsAmong(documents).map((unit) => [unit.metadata.name, unit]));
  const unit = setting.unit === undefined ? null : units.get(setting.unit);
  if (unit === undefined) return refuse('mismatch', `There is no unit "${setting.unit}" that is free of errors.`);
  const plan = planSubject(subject, documents, unit);
  if (!plan.ok) return plan;

  const phases = 'elements' in plan.value ? plan.value.phases : [plan.value];
  const used = new Set(unit && [unit.metadata.name, ...phases.flatMap(({ equipment }) => equipment?.units ?? [])]);
  for (const name of phases.flatMap(({ equipment }) => equipment?.serviceUnits ?? []))
    if (units.get(name)?.spec.services?.some(({ mtp }) => mtp)) used.add(name);
  const plant = new VirtualPlant(phases, [...used].flatMap((name) => units.get(name) ?? []).map(planUnit), setting);
  for (const [path, value] of Object.entries(setting.tags ?? {})) {
    const failure = plant.set(path, value);
    if (failure !== undefined) return refuse('mismatch', `In tags, ${failure}.`);
  }
  return createHost(plan.value, plant, setting, options);
}
