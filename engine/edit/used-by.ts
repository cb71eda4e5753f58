/** Which documents a change to another would bear on. */
import { roleTarget } from '../admission/equipment.ts';
import {
  childNamedBy,
  inlineLevel,
  isComposite,
  rootChartOf,
  SUBJECT_KINDS,
  type ChartLevel,
  type ChildName,
} from '../documents/levels.ts';
import type { Chart, Document, DocumentKind, Unit } from '../documents/model.ts';

export interface Use {
  /**
   * `runs`: a step names it. `tests`: a scenario does. `fits`: the unit has every role of the phase.
   * `reaches`: a unit has a role in it.
   */
  how: 'runs' | 'tests' | 'fits' | 'reaches';
  kind: DocumentKind;
  name: string;
}

/** Keyed `Kind/name`. */
export function byKindAndName(documents: readonly Document[]): Map<string, Document> {
  return new Map(documents.map((each) => [`${each.kind}/${each.metadata.name}`, each]));
}

type Named = ChildName | { kind: 'Unit'; name: string };

function namedIn({ steps }: Chart, level: ChartLevel): Named[] {
  return steps.flatMap((step) => [
    ...[childNamedBy(step, level) ?? []].flat(),
    ...(step.unit === undefined ? [] : [{ kind: 'Unit', name: step.unit } as const]),
    ...(step.subChart ? namedIn(step.subChart, inlineLevel(level) ?? level) : []),
  ]);
}

/** The templates and units that its steps name, each once. */
function namedBy(document: Document): Named[] {
  const named = isComposite(document) ? namedIn(rootChartOf(document).chart, document.kind) : [];
  return [...new Map(named.map((each) => [`${each.kind}/${each.name}`, each])).values()];
}

/** What must be there before `document` can be: its templates at every depth, their units, and units those reach into. */
export function neededBy(document: Document, library: readonly Document[]): Document[] {
  const stored = byKindAndName(library);
  const needed = new Set([document]);
  for (const each of needed) {
    const reached = each.kind === 'Unit' ? reachedBy(each).map((name) => ({ kind: 'Unit', name })) : [];
    for (const { kind, name } of [...namedBy(each), ...reached]) needed.add(stored.get(`${kind}/${name}`) ?? document);
  }
  return [...needed].slice(1);
}

function reachedBy(unit: Unit): string[] {
  const reached = Object.values(unit.spec.cmRoles ?? {}).map((target) => roleTarget(unit, target).unit);
  return [...new Set(reached)].filter((other) => other !== unit.metadata.name);
}

/** Reads the library once, and gives the look-up. */
export function usedBy(documents: readonly Document[]): (kind: DocumentKind, name: string) => Use[] {
  const uses = new Map<string, Use[]>();
  const add = (kind: DocumentKind, name: string, how: Use['how'], by: Document): void => {
    const use = { how, kind: by.kind, name: by.metadata.name };
    if (!uses.get(`${kind}/${name}`)?.push(use)) uses.set(`${kind}/${name}`, [use]);
  };
  const stored = byKindAndName(documents);
  const units = documents.filter((document) => document.kind === 'Unit');
  for (const document of documents) {
    const { name } = document.metadata;
    if (document.kind === 'Scenario') {
      if (document.spec.phase !== undefined) add('PhaseTemplate', document.spec.phase, 'tests', document);
      const { recipe } = document.spec;
      const kind = SUBJECT_KINDS.recipe.find((each) => stored.has(`${each}/${recipe}`));
      if (kind && recipe !== undefined) add(kind, recipe, 'tests', document);
      if (document.spec.unit !== undefined) add('Unit', document.spec.unit, 'tests', document);
    } else if (document.kind === 'Unit') {
      for (const other of reachedBy(document)) add('Unit', other, 'reaches', document);
    } else if (isComposite(document)) {
      for (const child of namedBy(document)) add(child.kind, child.name, 'runs', document);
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
