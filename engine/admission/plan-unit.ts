import type { Unit } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { fromStored, toStored, zeroOf } from '../documents/scalar.ts';
import type { Equipment } from '../phase/plan.ts';
import type { UnitPlan } from '../simulation/plan.ts';
import { type BuiltinUse, checkSt, compileSt, type Program, type TagLookup } from '../st/index.ts';
import { bindAll, bindTag, lookUpTag, modulesOf, ownNames, roleOf } from './equipment.ts';
import { planChart, planCharts } from './plan-charts.ts';
import { anyWritable, MODEL_VARIABLES, outlineModel, outlineSafeState } from './unit-outline.ts';

/** Compiles an admitted unit. */
export function planUnit(unit: Unit): UnitPlan {
  const { name } = unit.metadata;
  const { simulation, connection = null, services = [] } = unit.spec;
  const nodeFor = (id: string): string | undefined => connection?.namespace && `nsu=${connection.namespace};s=${id}`;
  const tags = [...modulesOf(unit).values()].flatMap((placed) =>
    Object.entries(placed.module.tags).map(([tagName, tag]) => {
      const stored = toStored(tag.type, tag.initial);
      const initial = stored.ok ? fromStored(tag.type, stored.value) : zeroOf(tag.type);
      const binding = bindTag(`${placed.module.name}.${tagName}`, placed, tagName, tag);
      const nodeId = tag.nodeId ?? nodeFor(binding.address);
      return { ...binding, initial, ...(nodeId !== undefined && { nodeId }) };
    }),
  );
  return {
    name,
    simulated: simulation !== undefined,
    tags,
    paths: bindAll(ownNames(unit)),
    model: simulation?.modelST === undefined ? null : planModel(simulation.modelST, unit),
    services: Object.entries(simulation?.services ?? {}).map(([key, service]) => ({
      ...service,
      key: key.includes('/') ? key : `${name}/${key}`,
    })),
    offers: services.map((service) => {
      const own = nodeFor(`${name}/${service.name}`);
      return { ...(own && (service.mtp ? { objectId: own } : { objectId: nodeFor(name), methodId: own })), ...service };
    }),
    connection,
    safeState: planSafeState(unit),
  };
}

export function planSafeState(unit: Unit): Equipment['safeState'] {
  if (!unit.spec.safeStateChart) return null;
  const { outline, chart } = outlineSafeState(unit.spec.safeStateChart);
  const analysis = checkSt({ declarations: '', variables: [], pieces: outline.pieces, tag: ownTags(unit) });
  return { ...planCharts(outline, analysis, false), chart: planChart(chart), tags: bindAll(ownNames(unit)) };
}

export function safeStateUses(unit: Unit): BuiltinUse[] {
  const { safeStateChart } = unit.spec;
  const pieces = safeStateChart ? outlineSafeState(safeStateChart).outline.pieces : [];
  return checkSt({ declarations: '', variables: [], pieces, tag: ownTags(unit) }).facts.flatMap(({ uses }) => uses);
}

function planModel(modelST: string, unit: Unit): Program {
  const tag = anyWritable(ownTags(unit));
  return compileSt(
    checkSt({ declarations: '', variables: MODEL_VARIABLES, pieces: outlineModel(modelST).pieces, tag }),
  );
}

function ownTags(unit: Unit): (path: string) => TagLookup {
  const names = ownNames(unit);
  return (path) => {
    const placed = names.get(roleOf(path));
    return placed ? lookUpTag(path, placed, nearest) : { ok: false, message: `${path} is not a tag of this unit` };
  };
}
