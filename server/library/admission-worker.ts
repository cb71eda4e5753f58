/** Admission and planning, away from the thread that scans. Large results cross as text, which is cheap to receive. */
import { roleTarget } from '../../engine/admission/equipment.ts';
import { admit, planPhase, planUnit } from '../../engine/admission/index.ts';
import type { Document, PhaseTemplate, Unit } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import type { Verdict } from '../../engine/verdict.ts';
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

export function compilePhase(task: { template: string; unit: string; units: string[] }): Verdict<PlanText> {
  const site = { unit: fromJson<Unit>(task.unit), units: task.units.map(fromJson<Unit>) };
  const planned = planPhase(fromJson<PhaseTemplate>(task.template), site);
  if (!planned.ok) return planned;
  const used = new Set(planned.value.equipment?.units);
  const real = [site.unit, ...site.units].find(({ metadata, spec }) => used.has(metadata.name) && spec.connection);
  if (real) {
    const message = `Unit ${real.metadata.name} has a connection, and this release runs phases on simulated units only`;
    return { ok: false, code: 'mismatch', message };
  }
  const text = JSON.stringify(planned.value);
  return { ok: true, value: { hash: sha256(text), text } };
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
