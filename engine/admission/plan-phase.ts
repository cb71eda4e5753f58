import { unitAt } from '../address.ts';
import { secondsToMs } from '../documents/duration.ts';
import { CHART_NAMES, type PhaseTemplate, type Unit } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { quote } from '../documents/spelling.ts';
import { TIMING } from '../limits.ts';
import type { Equipment, Plan } from '../phase/plan.ts';
import { type BuiltinUse, checkSt, MOVES_THE_PLANT, type StProblem, type TagLookup } from '../st/index.ts';
import type { Verdict } from '../verdict.ts';
import {
  addressesOf,
  mixMismatch,
  nodeMismatches,
  realityOf,
  serviceMismatch,
  serviceUsesOf,
  tagPathsOf,
} from './check-wiring.ts';
import { bindAll, lookUpTag, modulesOf, type PlacedModule, roleOf, roleTarget } from './equipment.ts';
import type { Outline } from './outline.ts';
import { outlinePhase } from './phase-outline.ts';
import { planChart, planCharts } from './plan-charts.ts';
import { planSafeState } from './plan-unit.ts';
import { edgeObstacles } from './warn-safe-state.ts';

export interface Site {
  unit: Unit;
  /** Others, for roles that reach into them. */
  units: readonly Unit[];
  /** In a scenario every unit is simulated, however it is connected. */
  virtual?: boolean;
}

export interface CompiledPhase {
  plan: Plan;
  /** The names that it may give to `AWAIT_RESULT`; null where one of them is computed. */
  results: string[] | null;
}

/** Compiles an admitted phase for a unit, or with no site for a scenario that takes tag paths as written. */
export function planPhase(phase: PhaseTemplate, site: Site | null): Verdict<Plan> {
  const compiled = compilePhase(phase, site);
  return compiled.ok ? { ok: true, value: compiled.value.plan } : compiled;
}

export function compilePhase(phase: PhaseTemplate, site: Site | null): Verdict<CompiledPhase> {
  const { spec } = phase;
  const { outline, charts, holdWhen, variables } = outlinePhase(spec);
  const mismatches = new Set<string>();
  const roles = site ? bindRoles(spec.cmRoles ?? [], site, mismatches) : new Map<string, PlacedModule>();
  const tag = (path: string): TagLookup => {
    const placed = roles.get(roleOf(path));
    return placed ? lookUpTag(path, placed, nearest) : { ok: true };
  };
  const declarations = spec.functionsST ?? '';
  const analysis = checkSt({ declarations, variables, pieces: outline.pieces, tag });
  for (const problem of analysis.problems) mismatches.add(describe(problem, outline, declarations));
  const uses = analysis.facts.flatMap((facts) => facts.uses);
  const equipment = site && planEquipment(site, roles, uses, mismatches);
  if (mismatches.size > 0) {
    const details = [...mismatches];
    const unit = site ? `the unit ${quote(site.unit.metadata.name)}` : 'its declarations';
    const message = `The phase ${quote(phase.metadata.name)} does not fit ${unit}: ${details.join('; ')}`;
    return { ok: false, code: 'mismatch', message, details };
  }

  const planned: Plan['charts'] = { actionChart: planChart(charts.actionChart) };
  for (const name of CHART_NAMES) if (charts[name]) planned[name] = planChart(charts[name]);
  const notEdgeArmable = [...edgeObstacles({ charts }, ({ id }) => analysis.facts[id])].map(({ reason }) => reason);
  const holding = charts.holdingChart?.pieces.flatMap(({ id }) => analysis.facts[id]?.uses ?? []) ?? [];
  if (site && equipment?.real === 'edge' && runtimesOf(holding, equipment.tags, site).size > 1)
    notEdgeArmable.push('it uses tags of more than one edge runtime');
  const plan: Plan = {
    format: 1,
    template: phase.metadata.name,
    budgetMs: spec.timeoutSeconds === undefined ? TIMING.defaultBudgetMs : secondsToMs(spec.timeoutSeconds),
    parameters: spec.parameters ?? [],
    outputs: spec.outputs ?? [],
    holdWhen: holdWhen.map(({ condition: { id, text }, reason }) => ({
      condition: { routine: id, text: text.trim() },
      reason: reason?.trim() || text.trim(),
    })),
    charts: planned,
    ...planCharts(outline, analysis, !uses.some(({ builtin }) => MOVES_THE_PLANT.has(builtin))),
    tagPaths: tagPathsOf(uses),
    ...(notEdgeArmable.length > 0 && { notEdgeArmable }),
    equipment,
  };
  const awaited = uses.filter(({ builtin }) => builtin === 'AWAIT_RESULT').map(({ constants: [name] }) => name);
  const results = awaited.every((name) => typeof name === 'string') ? [...new Set(awaited)] : null;
  return { ok: true, value: { plan, results } };
}

function unitNamed({ unit, units }: Site, name: string): Unit | undefined {
  return unit.metadata.name === name ? unit : units.find((other) => other.metadata.name === name);
}

function bindRoles(needed: readonly string[], site: Site, mismatches: Set<string>): Map<string, PlacedModule> {
  const offered = new Map(Object.entries(site.unit.spec.cmRoles ?? {}));
  const roles = new Map<string, PlacedModule>();
  for (const role of needed) {
    const written = offered.get(role);
    if (written === undefined) {
      mismatches.add(`The unit has no role ${quote(role)}`);
      continue;
    }
    const target = roleTarget(site.unit, written);
    const owner = unitNamed(site, target.unit);
    const placed = owner && modulesOf(owner).get(target.module);
    if (placed) roles.set(role, placed);
    else
      mismatches.add(
        `The role ${quote(role)} names ${quote(written)}, and there is no such ${owner ? 'module' : 'unit'}`,
      );
  }
  return roles;
}

function planEquipment(
  site: Site,
  roles: ReadonlyMap<string, PlacedModule>,
  uses: readonly BuiltinUse[],
  mismatches: Set<string>,
): Equipment {
  const named = (names: string[]): Unit[] => names.flatMap((name) => unitNamed(site, name) ?? []);
  const units = [...new Set([site.unit.metadata.name, ...[...roles.values()].map(({ unit }) => unit)])];
  const tags = bindAll(roles);
  const services = serviceUsesOf(uses);
  const others = named([...new Set(services.map(({ unit }) => unit))].filter((unit) => !units.includes(unit)));
  const found = services.flatMap((use) => named([use.unit]).map((unit) => serviceMismatch(use, unit)));
  const real = site.virtual ? undefined : realityOf(site.unit);
  // A simulated phase never reaches another unit's real services, but a real one must not take a simulated answer.
  if (!site.virtual) found.push(mixMismatch([...named(units), ...(real ? others : [])]));
  if (real) {
    const addresses = addressesOf(uses, tags);
    for (const unit of named(units)) found.push(...nodeMismatches(unit, addresses, services));
    for (const unit of others) found.push(...nodeMismatches(unit, null, services));
    for (const { unit, service } of services)
      if (!unitNamed(site, unit))
        found.push(`The service ${quote(service)} is asked of ${quote(unit)}, and there is no such unit`);
  }
  for (const mismatch of found) if (mismatch !== undefined) mismatches.add(mismatch);
  return {
    units,
    ...(real && { real }),
    ...(others.length > 0 && { serviceUnits: others.map(({ metadata }) => metadata.name) }),
    tags,
    safeState: planSafeState(site.unit),
  };
}

/** A path that is computed could be any of the phase's. */
function runtimesOf(uses: readonly BuiltinUse[], tags: Equipment['tags'], site: Site): Set<string | undefined> {
  const computes = uses.some(
    ({ builtin, constants: [path] }) => (builtin === 'READ' || builtin === 'WRITE') && typeof path !== 'string',
  );
  const addresses = computes ? tags.map(({ address }) => address) : addressesOf(uses, tags);
  return new Set(addresses.map((address) => unitNamed(site, unitAt(address))?.spec.connection?.edge?.name));
}

/** A type mismatch quotes its line of ST, which names the tag. */
function describe({ code, message, piece, span }: StProblem, outline: Outline, declarations: string): string {
  if (code === 'unknown-role') return message;
  const text = piece === 'declarations' ? declarations : (outline.pieces[piece]?.text ?? '');
  const before = text
    .slice(Math.max(0, span.start - 60), span.start)
    .split(/[;\n]/)
    .at(-1);
  const [after] = text.slice(span.start, span.start + 100).split(/[;\n]/);
  return `${message}, in: ${`${before}${after}`.trim()}`;
}
