/** The simulated units as documents of real equipment, connected to the plant that serves them. */
import { stringify } from 'yaml';
import type { ControlModule, Unit, UnitConnection, UnitService } from '../../../engine/documents/model.ts';

export const PLANT_NAMESPACE = 'urn:phaseline:plant';

/** The plant names its nodes itself, so any ids that the document had are left out. */
function withoutNodeIds<Spec extends { nodeId?: string }>(specs: Record<string, Spec>): Record<string, Spec> {
  return Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, { ...spec, nodeId: undefined }]));
}

function twinModule(module: ControlModule): ControlModule {
  return { ...module, tags: withoutNodeIds(module.tags) };
}

function twinService({ name, description, timeoutSeconds, mtp }: UnitService): UnitService {
  const parameters = mtp?.parameters && withoutNodeIds(mtp.parameters);
  return { name, description, timeoutSeconds, mtp: mtp && { procedure: mtp.procedure, parameters } };
}

export function twinsOf(units: readonly Unit[], connection: UnitConnection): string {
  const twins = units.map(({ spec, ...unit }): Unit => ({
    ...unit,
    spec: {
      ...spec,
      controlModules: spec.controlModules?.map(twinModule),
      services: spec.services?.map(twinService),
      simulation: undefined,
      connection: { ...connection, namespace: PLANT_NAMESPACE },
    },
  }));
  return twins.map((twin) => stringify(twin, { aliasDuplicateObjects: false, lineWidth: 0 })).join('---\n');
}
