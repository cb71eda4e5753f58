/** A difference as it is drawn: which chart to show, and what to mark on it. */
import type { Chart, FieldPath } from '../documents/model.ts';
import { samePath } from './chart-path.ts';
import { diffData, type Change } from './diff.ts';
import { getAt, isRecord, setAt } from './edit.ts';

export type Alteration = 'added' | 'removed' | 'changed';

export interface AlteredElement {
  path: FieldPath;
  how: Alteration;
}

export interface MarkedChart {
  /** Undefined in a version that has no such chart. */
  chart: Chart | undefined;
  altered: AlteredElement[];
}

export interface ChartDifference {
  earlier: MarkedChart;
  later: MarkedChart;
  /** The later chart with what was removed put back, after all that it has, so that its paths hold here too. */
  both: MarkedChart;
}

/** Every step, transition, divergence and branch, those of sub-charts included. */
export function elementPaths(chart: Chart | undefined, root: FieldPath = []): FieldPath[] {
  const { steps = [], transitions = [], divergences = [] } = chart ?? {};
  return [
    ...steps.flatMap(({ subChart }, index) => [
      [...root, 'steps', index],
      ...elementPaths(subChart, [...root, 'steps', index, 'subChart']),
    ]),
    ...transitions.map((_, index) => [...root, 'transitions', index]),
    ...divergences.flatMap(({ branches }, index) => [
      [...root, 'divergences', index],
      ...branches.map((_, branch) => [...root, 'divergences', index, 'branches', branch]),
    ]),
  ];
}

/** The keys of a path and of all that it is in, outermost first. */
function keysAlong(path: FieldPath): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => path.slice(0, length).join('/'));
}

/** A chart's `initialStep` is drawn on steps: the one that was initial, and the one that is. */
function initialSteps(chart: Chart | undefined, path: FieldPath, { before, after }: Change): FieldPath[] {
  const steps = [...path.slice(0, -1), 'steps'];
  return elementPaths(chart).filter(
    (each) => samePath(each.slice(0, -1), steps) && [before, after].includes(getAt(chart, [...each, 'name'])),
  );
}

/** What is inside something added or removed is so too. What has any change inside it has changed. */
function marked(
  chart: Chart | undefined,
  changes: Change[],
  side: 'was' | 'path',
  shown: Change['how'][],
): MarkedChart {
  const whole = new Map<string, Alteration>();
  const touched = new Set<string>();
  for (const change of changes) {
    const { how, [side]: path } = change;
    const comesOrGoes = how === 'added' || how === 'removed';
    if (comesOrGoes && shown.includes(how)) whole.set(path.join('/'), how);
    const places = path.at(-1) === 'initialStep' ? [path, ...initialSteps(chart, path, change)] : [path];
    for (const key of places.flatMap(keysAlong)) touched.add(key);
  }
  const altered = elementPaths(chart).flatMap((path): AlteredElement[] => {
    const how = keysAlong(path).flatMap((key) => whole.get(key) ?? [])[0] ?? (touched.has(path.join('/')) && 'changed');
    return how ? [{ path, how }] : [];
  });
  return { chart, altered };
}

/** Tried last, so that the ways out that are left keep the numbers that they really have. */
function outranked(element: unknown): unknown {
  if (!isRecord(element) || !('from' in element || 'to' in element)) return element;
  const { branches } = element;
  return {
    ...element,
    priority: Number.MAX_SAFE_INTEGER,
    ...(Array.isArray(branches) && { branches: branches.map(outranked) }),
  };
}

export function diffCharts(earlier: Chart | undefined, later: Chart | undefined): ChartDifference {
  const changes = diffData(earlier, later);
  const both = changes
    .filter(({ how, path }) => how === 'removed' && (typeof path.at(-1) === 'number' || path.at(-1) === 'subChart'))
    .reduce((chart, { path, before }) => setAt(chart, path, outranked(before)), later ?? earlier);
  return {
    earlier: marked(earlier, changes, 'was', ['removed']),
    later: marked(later, changes, 'path', ['added']),
    both: marked(both, changes, 'path', ['added', 'removed']),
  };
}
