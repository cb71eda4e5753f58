/** Gives a child's parameters their values, so that a gesture leaves none wanting. */
import { childOf, rootChartOf, type ChildName } from '../../documents/levels.ts';
import type { Composite, Document, FieldPath, ParameterSpec, ParameterValue } from '../../documents/model.ts';
import { sameData } from '../compare.ts';
import { append, freshName, removeEntry } from '../declarations.ts';
import { getAt, setAt } from '../edit.ts';
import { referencesIn, sameName } from './references.ts';

/** A document above the phase, and the stored ones that it may name. */
export interface Desk {
  document: Composite;
  known: readonly Document[];
}

export function findStored(
  known: readonly Document[],
  wanted: ChildName | (Pick<Composite, 'kind'> & { name: string }),
): Document | undefined {
  return known.find(({ kind, metadata }) => kind === wanted.kind && metadata.name === wanted.name);
}

function parametersOf(document: Document | null | undefined): ParameterSpec[] {
  return document && document.kind !== 'Unit' && document.kind !== 'Scenario' ? (document.spec.parameters ?? []) : [];
}

/** Those of the template that the step names. */
export function childParameters({ document, known }: Desk, stepPath: FieldPath): ParameterSpec[] {
  const child = childOf(document, stepPath);
  return parametersOf(child && findStored(known, child));
}

/** Of a parameter's value on a step, under whichever letter case it is written in. */
export function bindingPath(document: Composite, stepPath: FieldPath, parameter: string): FieldPath {
  const written = Object.keys(getAt(document, [...stepPath, 'parameters']) ?? {});
  return [...stepPath, 'parameters', written.find((name) => sameName(name, parameter)) ?? parameter];
}

/** Makes the child's parameter one of this document's. It is always a new one: two charges rarely want one amount. */
export function passUp(document: Composite, stepPath: FieldPath, parameter: ParameterSpec): Composite {
  const name = freshName(
    parameter.name,
    parametersOf(document).map((each) => each.name),
  );
  const declared = append(document, ['spec', 'parameters'], { ...parameter, name });
  return setAt(declared, bindingPath(document, stepPath, parameter.name), { from: name });
}

/** Passes up each parameter that has neither a value nor a default. */
export function withNoneWanting(desk: Desk, stepPath: FieldPath): Composite {
  return childParameters(desk, stepPath)
    .filter((each) => each.default === undefined)
    .filter(({ name }) => getAt(desk.document, bindingPath(desk.document, stepPath, name)) === undefined)
    .reduce((next, parameter) => passUp(next, stepPath, parameter), desk.document);
}

/**
 * A parameter that was only passed up goes with its last use, or an operator would be asked for it in vain.
 * One that the author has changed stays, and so does one of the stored version, which other documents may give.
 */
export function withoutLeftovers(before: Desk, after: Composite): Composite {
  const { document, known } = before;
  const { chart, path: root } = rootChartOf(document);
  const stored = parametersOf(findStored(known, { kind: document.kind, name: document.metadata.name }));
  const kept = new Set(
    [...referencesIn(rootChartOf(after).chart).map(({ from }) => from), ...stored.map(({ name }) => name)].map((name) =>
      name.toLowerCase(),
    ),
  );
  return referencesIn(chart).reduce((next, { path, from }) => {
    if (kept.has(from.toLowerCase())) return next;
    const original = childParameters(before, [...root, ...path.slice(0, -2)]).find(({ name }) => name === path.at(-1));
    const index = parametersOf(next).findIndex((each) => original && sameData(each, { ...original, name: from }));
    return index < 0 ? next : removeEntry(next, ['spec', 'parameters', index]);
  }, after);
}

/** `undefined` leaves the parameter to its default. */
export function bind(desk: Desk, path: FieldPath, value: ParameterValue | undefined): Composite {
  return withoutLeftovers(
    desk,
    value === undefined ? removeEntry(desk.document, path) : setAt(desk.document, path, value),
  );
}

/** Follows a parameter that the template has renamed. */
export function rebind(document: Composite, stepPath: FieldPath, from: string, to: string): Composite {
  const path = [...stepPath, 'parameters'];
  const given = Object.entries(getAt(document, path) ?? {});
  return setAt(document, path, Object.fromEntries(given.map(([name, value]) => [name === from ? to : name, value])));
}
