/** What there is to see of a virtual run, beyond its status. */
import { targetName } from '../phase/guards.ts';
import { stepOf } from '../chart/movement.ts';
import type { Scalar, ScalarType } from '../documents/model.ts';
import { findTag } from '../phase/tags.ts';
import { showVariable } from '../st/index.ts';
import { looseType } from './first-setting.ts';
import type { Recording } from './recording.ts';
import type { VirtualHost } from './virtual-host.ts';

export interface SimulatedTag {
  path: string;
  type: ScalarType;
  unit?: string;
  /** Undefined while it has never been given one. */
  value: Scalar | undefined;
  reachable: boolean;
}

/** Each tag once: those that the ST names, and then the others that its roles or the setting have. */
export function tagsOf({ host: { plan, plant }, stage }: Recording): SimulatedTag[] {
  const bindings = plan.equipment?.tags ?? [];
  const byRole = bindings.map(({ path }) => path).filter((path) => path.includes('.'));
  const tags = new Map<string, SimulatedTag>();
  for (const path of [...plan.tagPaths, ...(plan.equipment ? byRole : Object.keys(stage.setting.tags ?? {}))]) {
    const value = plant.valueOf(path);
    const { address = path, type = looseType(value ?? 0), unit } = findTag(bindings, path) ?? {};
    if (!tags.has(address)) tags.set(address, { path, type, unit, value, reachable: plant.isReachable(path) });
  }
  return [...tags.values()];
}

/** The phase's own variables that have a value, without its parameters and outputs. */
export function variablesOf({ plan, run }: VirtualHost): { name: string; value: unknown }[] {
  const first = plan.parameters.length + plan.outputs.length;
  return plan.program.variables.flatMap(({ name }, slot) => {
    const value = run.variables[slot] ?? null;
    return slot < first || value === null ? [] : [{ name, value: showVariable(plan.program, slot, value) }];
  });
}

/** The ways out of the action chart's active steps, as `force` names them. */
export function waysOut({ plan, run }: VirtualHost): { from: string; to: string }[] {
  return run.position.active.flatMap(({ id }) => {
    const { name: from, guards } = stepOf(plan, id);
    return [...new Set(guards.map(({ target }) => targetName(plan, target)))].map((to) => ({ from, to }));
  });
}
