/** Which documents a change to another would bear on. */
import { roleTarget } from '../admission/equipment.ts';
import type { Document, DocumentKind } from '../documents/model.ts';

export interface Use {
  /** `tests`: a scenario names it. `fits`: the unit has every role of the phase. `reaches`: a unit has a role in it. */
  how: 'tests' | 'fits' | 'reaches';
  kind: DocumentKind;
  name: string;
}

/** Reads the library once, and gives the look-up. */
export function usedBy(documents: readonly Document[]): (kind: DocumentKind, name: string) => Use[] {
  const uses = new Map<string, Use[]>();
  const add = (kind: DocumentKind, name: string, how: Use['how'], by: Document): void => {
    const use = { how, kind: by.kind, name: by.metadata.name };
    if (!uses.get(`${kind}/${name}`)?.push(use)) uses.set(`${kind}/${name}`, [use]);
  };
  const units = documents.filter((document) => document.kind === 'Unit');
  for (const document of documents) {
    const { name } = document.metadata;
    if (document.kind === 'Scenario') {
      add('PhaseTemplate', document.spec.phase, 'tests', document);
      if (document.spec.unit !== undefined) add('Unit', document.spec.unit, 'tests', document);
    } else if (document.kind === 'Unit') {
      const reached = Object.values(document.spec.cmRoles ?? {}).map((target) => roleTarget(document, target).unit);
      for (const other of new Set(reached)) if (other !== name) add('Unit', other, 'reaches', document);
    } else {
      for (const unit of units) {
        if (!(document.spec.cmRoles ?? []).every((role) => Object.hasOwn(unit.spec.cmRoles ?? {}, role))) continue;
        add('PhaseTemplate', name, 'fits', unit);
        add('Unit', unit.metadata.name, 'fits', document);
      }
    }
  }
  return (kind, name) => uses.get(`${kind}/${name}`) ?? [];
}
