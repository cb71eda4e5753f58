/** Admission and planning, away from the thread that scans. Large results cross as text, which is cheap to receive. */
import { roleTarget } from '../../engine/admission/equipment.ts';
import { admit, planBatch, planPhase, planUnit } from '../../engine/admission/index.ts';
import type { BatchPlan } from '../../engine/batch/index.ts';
import type { Document, PhaseTemplate, Recipe, Unit } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { bindParameters } from '../../engine/phase/index.ts';
import { refuse, type Refusal, type Verdict } from '../../engine/verdict.ts';
import type { PlanText } from '../host/plans.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import { sha256 } from '../store/chain.ts';
import { fromJson, type DocumentRow } from '../store/schema.ts';

export interface SourceFile {
  file: string;
  text: string;
}

export type Admitted = Pick<DocumentRow, 'kind' | 'name' | 'description' | 'text' | 'document'>;

export function admitFiles(task: { files: SourceFile[]; known: string[] }): {
  problems: Problem[];
  documents: Admitted[];
} {
  const { problems, documents } = admit(task.files, task.known.map(fromJson<Document>));
  return {
    problems,
    documents: documents.flatMap(({ document, text }) => {
      if (!document) return [];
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
  const unit = fromJson<Unit>(document);
  const reached = Object.values(unit.spec.cmRoles ?? {}).map((target) => roleTarget(unit, target).unit);
  return [...new Set([unit.metadata.name, ...reached])];
}

function whyUnusable({ metadata, spec }: Unit): string | null {
  if (!spec.connection) return null;
  return `Unit ${metadata.name} has a connection, and this release runs phases on simulated units only`;
}

function planText(plan: object): PlanText {
  const text = JSON.stringify(plan);
  return { hash: sha256(text), text };
}

export function compilePhase(task: { template: string; unit: string; units: string[] }): Verdict<PlanText> {
  const site = { unit: fromJson<Unit>(task.unit), units: task.units.map(fromJson<Unit>) };
  const planned = planPhase(fromJson<PhaseTemplate>(task.template), site);
  if (!planned.ok) return planned;
  const used = new Set(planned.value.equipment?.units);
  const [unusable] = site.units.flatMap((unit) => (used.has(unit.metadata.name) && whyUnusable(unit)) || []);
  return unusable ? refuse('mismatch', unusable) : { ok: true, value: planText(planned.value) };
}

function joinRefusals(first: Refusal, second: Verdict<unknown>): Refusal {
  if (second.ok) return first;
  const details = [first, second].flatMap((refusal) => refusal.details ?? refusal.message);
  return { ...first, message: `${first.message.replace(/\.?$/, '.')} ${second.message}`, details };
}

/** `parameters` are no part of the plan. They are looked at only so that one refusal names all that does not fit. */
export function compileBatch(task: {
  recipe: string;
  unit: string | null;
  known: string[];
  parameters: Record<string, unknown>;
}): Verdict<{ plan: PlanText; documents: BatchPlan['documents'] }> {
  const known = task.known.map(fromJson<Document>);
  const recipe = known.find((each): each is Recipe => each.kind === 'Recipe' && each.metadata.name === task.recipe);
  if (!recipe) return refuse('mismatch', `There is no Recipe named ${task.recipe}`);
  const planned = planBatch(recipe, known, { unit: task.unit, usable: whyUnusable });
  if (!planned.ok) return joinRefusals(planned, bindParameters(recipe.spec.parameters ?? [], task.parameters));
  return { ok: true, value: { plan: planText(planned.value), documents: planned.value.documents } };
}

export function compileUnit({ document, version }: Pick<DocumentRow, 'document' | 'version'>): UnitVersion {
  const unit = fromJson<Unit>(document);
  const { spec } = unit;
  return {
    version,
    class: spec.class,
    description: spec.description ?? '',
    roles: spec.cmRoles ?? {},
    plan: planUnit(unit),
  };
}
