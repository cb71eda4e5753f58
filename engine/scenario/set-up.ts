import { planPhase, planUnit } from '../admission/index.ts';
import type { PhaseTemplate, ScenarioSpec, Unit } from '../documents/model.ts';
import { createRun } from '../phase/index.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { VIRTUAL_START, VirtualHost, type HostOptions } from './virtual-host.ts';
import { VirtualPlant } from './virtual-plant.ts';

/** Everything of a scenario but its phase and its script. */
export type Setting = Omit<ScenarioSpec, 'phase' | 'script'>;

/** As it is to be written: in the usual order, and without what is absent or empty. */
export function withoutBlanks({ description, unit, parameters, tags, services, writeDelay }: Setting): Setting {
  const fields = Object.entries({ description, unit, parameters, tags, services, writeDelay });
  return Object.fromEntries(
    fields.filter(([, value]) => (typeof value === 'object' ? Object.keys(value).length > 0 : value !== undefined)),
  );
}

/** An Idle run of `phase` on a virtual plant. The documents must have been admitted. */
export function setUp(
  phase: PhaseTemplate,
  units: readonly Unit[],
  setting: Setting,
  options?: HostOptions,
): Verdict<VirtualHost> {
  const named = (name: string): Unit | undefined => units.find(({ metadata }) => metadata.name === name);
  const unit = setting.unit === undefined ? null : named(setting.unit);
  if (unit === undefined) return refuse('mismatch', `There is no unit "${setting.unit}" that is free of errors.`);
  const plan = planPhase(phase, unit && { unit, units });
  if (!plan.ok) return plan;
  const created = createRun(plan.value, setting.parameters ?? {}, 'operator', VIRTUAL_START);
  if (!created.ok) return created;

  const unitPlans = (plan.value.equipment?.units ?? []).flatMap((name) => named(name) ?? []).map(planUnit);
  const plant = new VirtualPlant(plan.value, unitPlans, setting);
  for (const [path, value] of Object.entries(setting.tags ?? {})) {
    const failure = plant.set(path, value);
    if (failure !== undefined) return refuse('mismatch', `In tags, ${failure}.`);
  }
  return { ok: true, value: new VirtualHost(plan.value, created.value, plant, options) };
}
