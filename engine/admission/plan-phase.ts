import { secondsToMs } from '../documents/duration.ts';
import { CHART_NAMES, type PhaseTemplate, type Unit } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { quote } from '../documents/spelling.ts';
import { TIMING } from '../limits.ts';
import type { Plan } from '../phase/plan.ts';
import { type BuiltinUse, checkSt, type HostBuiltin, type StProblem, type TagLookup } from '../st/index.ts';
import type { Verdict } from '../verdict.ts';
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
}

export interface CompiledPhase {
  plan: Plan;
  /** The names that it may give to `AWAIT_RESULT`; null where one of them is computed. */
  results: string[] | null;
}

const MOVES_THE_PLANT: ReadonlySet<HostBuiltin> = new Set(['WRITE', 'CALL_SERVICE', 'MTP_COMMAND', 'MTP_SET']);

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
  if (site) checkServices(uses, site, mismatches);
  if (mismatches.size > 0) {
    const details = [...mismatches];
    const unit = site ? `the unit ${quote(site.unit.metadata.name)}` : 'its declarations';
    const message = `The phase ${quote(phase.metadata.name)} does not fit ${unit}: ${details.join('; ')}`;
    return { ok: false, code: 'mismatch', message, details };
  }

  const planned: Plan['charts'] = { actionChart: planChart(charts.actionChart) };
  for (const name of CHART_NAMES) if (charts[name]) planned[name] = planChart(charts[name]);
  const paths = uses.flatMap(({ builtin, constants: [path] }) =>
    (builtin === 'READ' || builtin === 'WRITE') && typeof path === 'string' ? [path] : [],
  );
  const notEdgeArmable = [...edgeObstacles({ charts }, ({ id }) => analysis.facts[id])].map(({ reason }) => reason);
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
    tagPaths: [...new Set(paths)],
    ...(notEdgeArmable.length > 0 && { notEdgeArmable }),
    equipment: site && {
      units: [...new Set([site.unit.metadata.name, ...[...roles.values()].map(({ unit }) => unit)])],
      tags: bindAll(roles),
      safeState: planSafeState(site.unit),
    },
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

/** Real equipment can be called only where the unit says which method a service is. */
function checkServices(uses: readonly BuiltinUse[], site: Site, mismatches: Set<string>): void {
  for (const { builtin, constants } of uses) {
    const [unit, service] = constants;
    if (builtin !== 'CALL_SERVICE' || typeof unit !== 'string' || typeof service !== 'string') continue;
    const { connection, services = [] } = unitNamed(site, unit)?.spec ?? {};
    if (connection && !services.some(({ name }) => name === service))
      mismatches.add(`The unit ${quote(unit)} has no service ${quote(service)}`);
  }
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
