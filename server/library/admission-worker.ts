/** Admission and planning, away from the thread that scans. Large results cross as text, which is cheap to receive. */
import { roleTarget } from '../../engine/admission/equipment.ts';
import { admit, planBatch, planPhase, planUnit } from '../../engine/admission/index.ts';
import type { BatchPlan } from '../../engine/batch/index.ts';
import type { Document, ParameterSpec, PhaseTemplate, Recipe, Unit } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { LIMITS } from '../../engine/limits.ts';
import { bindParameters } from '../../engine/phase/index.ts';
import { refuse, type Refusal, type Verdict } from '../../engine/verdict.ts';
import type { PlanText } from '../host/plans.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import { sha256 } from '../store/chain.ts';
import { fromJson, type DocumentRow } from '../store/schema.ts';
import { UnitGate, type Attempt, type UnitRule } from './unit-gate.ts';

export { examineForApproval } from '../change/examine.ts';
export { splitCarried } from './carried-documents.ts';

export interface SourceFile {
  file: string;
  text: string;
}

export type Admitted = Pick<DocumentRow, 'kind' | 'name' | 'description' | 'text' | 'document'>;

/** In their order. Errors get the room first, and there is always room for one. */
function fitting(problems: Problem[], errors: Problem[]): Problem[] {
  const kept = new Set<Problem>();
  let characters = 0;
  for (const problem of new Set([...errors, ...problems])) {
    characters += JSON.stringify(problem).length;
    if (characters > LIMITS.problemCharactersPerAnswer && kept.size > 0) break;
    kept.add(problem);
  }
  return problems.filter((problem) => kept.has(problem));
}

/** With errors, there are no documents. */
export function admitFiles(task: { files: SourceFile[]; known: string[] }): {
  problems: Problem[];
  /** Those left out of `problems` included. */
  errors: number;
  documents: Admitted[];
} {
  const { problems, documents } = admit(task.files, task.known.map(fromJson<Document>));
  const errors = problems.filter(({ severity }) => severity === 'error');
  return {
    problems: fitting(problems, errors),
    errors: errors.length,
    documents: documents.flatMap(({ document, text }) => {
      if (!document || errors.length > 0) return [];
      const { kind, metadata, spec } = document;
      return {
        kind,
        name: metadata.name,
        description: spec.description ?? '',
        text,
        document: JSON.stringify(document),
      };
    }),
  };
}

/** The unit itself, and those that its roles reach into. */
export function unitsReached(document: string): string[] {
  return reachOf(fromJson<Unit>(document));
}

function reachOf(unit: Unit): string[] {
  const reached = Object.values(unit.spec.cmRoles ?? {}).map((target) => roleTarget(unit, target).unit);
  return [...new Set([unit.metadata.name, ...reached])];
}

function planText(plan: object): PlanText {
  const text = JSON.stringify(plan);
  return { hash: sha256(text), text };
}

export function compilePhase(task: {
  template: string;
  unit: string;
  units: string[];
  rule: UnitRule;
}): Attempt<PlanText> {
  const gate = new UnitGate(task.rule);
  const site = { unit: fromJson<Unit>(task.unit), units: task.units.map(fromJson<Unit>) };
  const planned = planPhase(fromJson<PhaseTemplate>(task.template), site);
  const used = new Set(planned.ok ? planned.value.equipment?.units : [site.unit.metadata.name]);
  const [unusable] = site.units.flatMap((unit) => (used.has(unit.metadata.name) && gate.whyUnusable(unit)) || []);
  if (!planned.ok) return gate.refused(planned);
  return unusable ? gate.refused(refuse('mismatch', unusable)) : { ok: true, value: planText(planned.value) };
}

function joinRefusals(first: Refusal, second: Verdict<unknown>): Refusal {
  if (second.ok) return first;
  const details = [first, second].flatMap((refusal) => refusal.details ?? refusal.message);
  return { ...first, message: `${first.message.replace(/\.?$/, '.')} ${second.message}`, details };
}

export interface CompiledBatch {
  unit: string | null;
  plan: PlanText;
  documents: BatchPlan['documents'];
}

function findRecipe(known: Document[], name: string): Recipe | undefined {
  return known.find((each): each is Recipe => each.kind === 'Recipe' && each.metadata.name === name);
}

function compiled(unit: string | null, plan: BatchPlan): CompiledBatch {
  return { unit, plan: planText(plan), documents: plan.documents };
}

/** `parameters` are no part of the plan. They are looked at only so that one refusal names all that does not fit. */
export function compileBatch(task: {
  recipe: string;
  unit: string | null;
  known: string[];
  parameters: Record<string, unknown>;
  rule: UnitRule;
}): Attempt<CompiledBatch> {
  const gate = new UnitGate(task.rule);
  const known = task.known.map(fromJson<Document>);
  const recipe = findRecipe(known, task.recipe);
  if (!recipe) return refuse('mismatch', `There is no Recipe named ${task.recipe}`);
  const planned = planBatch(recipe, known, { unit: task.unit, usable: gate.whyUnusable });
  if (!planned.ok)
    return gate.refused(joinRefusals(planned, bindParameters(recipe.spec.parameters ?? [], task.parameters)));
  return { ok: true, value: compiled(task.unit, planned.value) };
}

/**
 * The ways in which a recipe can run on the units of a scope: one, if it places every step itself, or else one for each
 * unit that could be the batch's own. A unit among `equipment` is the only one of its class that will do.
 */
export function compileForScope(task: {
  recipe: string;
  scope: string;
  equipment: string[];
  known: string[];
  rule: UnitRule;
}): Attempt<{ ways: CompiledBatch[]; parameters: ParameterSpec[] }> {
  const gate = new UnitGate(task.rule);
  const known = task.known.map(fromJson<Document>);
  const recipe = findRecipe(known, task.recipe);
  if (!recipe) return refuse('mismatch', `There is no Recipe named ${task.recipe}`);
  const units = known.filter((each): each is Unit => each.kind === 'Unit');
  const required = units.filter(({ metadata }) => task.equipment.includes(metadata.name));
  const wanted = new Set(required.flatMap(reachOf));
  const whyNotForOrder = (unit: Unit): string | null => {
    const { name } = unit.metadata;
    if (unit.spec.scope !== task.scope) return `Unit ${name} is not in the scope ${task.scope}`;
    const rival = !wanted.has(name) && required.find(({ spec }) => spec.class === unit.spec.class);
    return rival ? `The order asks for ${rival.metadata.name}, not ${name}` : null;
  };
  const usable = (unit: Unit): string | null => whyNotForOrder(unit) ?? gate.whyUnusable(unit);
  const candidates = [...new Set([...required, ...units])].filter((unit) => whyNotForOrder(unit) === null);
  if (candidates.length === 0)
    return refuse('mismatch', `The scope ${task.scope} has no unit that the order could run on`);

  const ways: CompiledBatch[] = [];
  const refusals = new Set<string>();
  for (const unit of [null, ...candidates.map(({ metadata }) => metadata.name)]) {
    const planned = planBatch(recipe, known, { unit, usable });
    if (planned.ok) ways.push(compiled(unit, planned.value));
    else if (unit !== null) refusals.add(planned.message);
    if (planned.ok && unit === null) break;
  }
  if (ways.length === 0) return gate.refused(refuse('mismatch', [...refusals].join(' ')));
  return { ok: true, value: { ways, parameters: recipe.spec.parameters ?? [] } };
}

export function compileUnit({
  document,
  version,
  approved,
}: Pick<DocumentRow, 'document' | 'version'> & { approved: boolean }): UnitVersion {
  const unit = fromJson<Unit>(document);
  const { spec } = unit;
  return {
    version,
    approved,
    class: spec.class,
    scope: spec.scope,
    description: spec.description ?? '',
    roles: spec.cmRoles ?? {},
    plan: planUnit(unit),
  };
}

/** A task for each would cost a start more than the compiling does. */
export function compileUnits(units: Parameters<typeof compileUnit>[0][]): UnitVersion[] {
  return units.map(compileUnit);
}
