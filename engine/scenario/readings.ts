/** What there is to see of a virtual run, beyond its status. */
import type { CurrentPhase } from '../batch/index.ts';
import { targetName } from '../phase/guards.ts';
import { stepOf } from '../chart/movement.ts';
import type { OutputSpec, Scalar, ScalarType } from '../documents/model.ts';
import { phaseStatus } from '../phase/index.ts';
import { showVariable } from '../st/index.ts';
import { looseType } from './first-setting.ts';
import type { Recording } from './recording.ts';
import type { Host } from './hosts.ts';

export interface SimulatedTag {
  path: string;
  type: ScalarType;
  unit?: string;
  /** Undefined while it has never been given one. */
  value: Scalar | undefined;
  reachable: boolean;
}

/** Each tag once: those that the ST names, and then the others that its roles or the setting have. */
export function tagsOf({ host: { phasePlans, plant }, stage }: Recording): SimulatedTag[] {
  const paths = phasePlans.flatMap(({ equipment, tagPaths }) => {
    const byRole = (equipment?.tags ?? []).map(({ path }) => path).filter((path) => path.includes('.'));
    return [...tagPaths, ...byRole].map((path) => plant.pathFor(equipment?.units[0] ?? null, path));
  });
  const given = stage.setting.unit === undefined ? Object.keys(stage.setting.tags ?? {}) : [];
  const tags = new Map<string, SimulatedTag>();
  for (const path of [...paths, ...given]) {
    const value = plant.valueOf(path);
    const { address = path, type = looseType(value ?? 0), unit } = plant.bindingOf(path) ?? {};
    if (!tags.has(address)) tags.set(address, { path, type, unit, value, reachable: plant.isReachable(path) });
  }
  return [...tags.values()];
}

/** Named as `status.outputs` names them. */
export function declaredOutputs(host: Host): OutputSpec[] {
  if (host.kind === 'phase') return host.plan.outputs;
  const { elements, phases } = host.plan;
  return elements.flatMap(({ path, phase }) =>
    (phases[phase?.plans[0] ?? -1]?.outputs ?? []).map((output) => ({ ...output, name: `${path}.${output.name}` })),
  );
}

/** The action chart's active steps, sub-charts included. */
export function activeSteps({ phase, plant }: Host): string[] {
  return phase ? phaseStatus(phase.plan, phase.run, plant).sfcStatus.activeSteps.map(({ name }) => name) : [];
}

/** The phase's own variables that have a value, without its parameters and outputs. */
export function variablesOf({ plan, run }: CurrentPhase): { name: string; value: unknown }[] {
  const first = plan.parameters.length + plan.outputs.length;
  return plan.program.variables.flatMap(({ name }, slot) => {
    const value = run.variables[slot] ?? null;
    return slot < first || value === null ? [] : [{ name, value: showVariable(plan.program, slot, value) }];
  });
}

/** The ways out of the action chart's active steps, as `force` names them. */
export function waysOut({ plan, run }: CurrentPhase): { from: string; to: string }[] {
  return run.position.active.flatMap(({ id }) => {
    const { name: from, guards } = stepOf(plan, id);
    return [...new Set(guards.map(({ target }) => targetName(plan, target)))].map((to) => ({ from, to }));
  });
}
