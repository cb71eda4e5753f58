import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Chart, FieldPath } from '../documents/model.ts';
import { sameData } from './compare.ts';
import { diffCharts, elementPaths, type MarkedChart } from './diff-chart.ts';
import { diffLines, type DiffLine } from './diff-lines.ts';
import { diffData, namesOf, type Change } from './diff.ts';
import { getAt, isList, isRecord, setAt } from './edit.ts';
import { layoutChart } from './layout/index.ts';
import { draftCharts, longChart, structuredCharts } from './testing/charts.ts';

const RINSE: Chart = {
  initialStep: 'wet',
  steps: [{ name: 'wet' }, { name: 'soak', timeoutSeconds: 60 }, { name: 'dry' }],
  transitions: [
    { from: 'wet', to: 'soak' },
    { from: 'soak', to: 'dry' },
  ],
};

function pathsIn(value: unknown, path: FieldPath = []): FieldPath[] {
  const inside = isList(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return inside.flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])]);
}

const REQUIRED = new Set<unknown>(['initialStep', 'steps', 'name', 'type', 'from', 'to', 'branches']);

/** One slip of the hand, anywhere in a chart, which leaves it a chart. */
function slip(chart: Chart, [where, what]: [number, number]): Chart {
  const paths = pathsIn(chart);
  const path = paths[where % paths.length] ?? [];
  const value = getAt(chart, path);
  if (what % 3 === 0 && !REQUIRED.has(path.at(-1))) return setAt(chart, path, undefined);
  if (isList(value)) return setAt(chart, path, what % 2 ? value.toReversed() : [...value.slice(-1), ...value]);
  if (isRecord(value)) return setAt(chart, [...path, 'description'], 'new');
  if (path.at(-1) === 'type') return setAt(chart, path, value === 'Selective' ? 'Simultaneous' : 'Selective');
  return setAt(chart, path, typeof value === 'string' ? `${value} ` : typeof value === 'number' ? value + 1 : !value);
}

const charts = fc
  .tuple(fc.oneof(structuredCharts, draftCharts), fc.option(structuredCharts))
  .map(([outer, inner]) => (inner && outer.steps[0] ? setAt(outer, ['steps', 0, 'subChart'], inner) : outer))
  .map((chart): Chart => JSON.parse(JSON.stringify(chart)));
const edited = fc
  .tuple(charts, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 }))
  .map(([chart, slips]): [Chart, Chart] => [chart, slips.reduce(slip, chart)]);
const pairs = fc.oneof({ arbitrary: edited, weight: 4 }, fc.tuple(charts, charts));

/** Makes the later data from the earlier and the changes alone. */
function replay(before: unknown, changes: Change[], depth = 0): unknown {
  const own = changes.find(({ how, path }) => path.length === depth && how !== 'moved');
  if (own) return own.after;
  const inner = changes.filter(({ path }) => path.length > depth);
  const at = (key: unknown) => inner.filter(({ path }) => path[depth] === key);
  if (inner.length === 0) return before;
  if (typeof inner[0]?.path[depth] === 'string') {
    const keys = new Set([...Object.keys(before ?? {}), ...inner.map(({ path }) => String(path[depth]))]);
    return Object.fromEntries([...keys].map((key) => [key, replay(getAt(before, [key]), at(key), depth + 1)]));
  }
  const items = isList(before) ? before : [];
  const direct = inner.filter(({ how, path }) => path.length === depth + 1 && how !== 'changed');
  const left = new Set(direct.map(({ was }) => was[depth]));
  const staying = items.filter((_, index) => !left.has(index));
  const length = staying.length + direct.filter(({ how }) => how !== 'removed').length;
  return Array.from({ length }, (_, index) => {
    const placed = direct.find(({ path }) => path[depth] === index);
    return replay(placed ? getAt(items, placed.was.slice(depth)) : staying.shift(), at(index), depth + 1);
  });
}

/** Whether an emptied list is left out is the one thing that changes do not tell. */
function tidy(value: unknown): unknown {
  return JSON.parse(JSON.stringify([value], (_, each) => (isList(each) && !each.length ? undefined : each)));
}

function marksOf({ chart, altered }: MarkedChart): string[] {
  return altered.map(({ path, how }) => `${how} ${namesOf(getAt(chart, path))?.join('>')}`);
}

/** What is drawn without a mark, in order, and whether it is drawn as initial. */
function unmarked({ chart, altered }: MarkedChart): unknown[] {
  const marked = new Set(altered.map(({ path }) => path.join()));
  return elementPaths(chart)
    .filter((path) => !marked.has(path.join()) && path.length === 2)
    .map((path) => [getAt(chart, path), path[0] === 'steps' && getAt(chart, [...path, 'name']) === chart?.initialStep]);
}

describe('the difference of two documents', () => {
  it('is all that it takes to make the later from the earlier, and is empty only for the same data', () => {
    fc.assert(
      fc.property(fc.oneof(pairs, fc.tuple(fc.jsonValue(), fc.jsonValue())), ([before, after]) => {
        const changes = diffData(before, after);
        expect(tidy(replay(before, changes))).toEqual(tidy(after));
        expect(changes.length === 0).toBe(sameData(before, after));
      }),
      { numRuns: 300 },
    );
  });

  it('knows a step by its name, wherever it stands and however its fields are ordered', () => {
    const steps = [{ name: 'new' }, { name: 'wet' }, { timeoutSeconds: 90, name: 'soak' }, { name: 'dry' }];
    expect(diffData(RINSE, { ...RINSE, steps })).toMatchObject([
      { how: 'added', path: ['steps', 0] },
      {
        how: 'changed',
        path: ['steps', 2, 'timeoutSeconds'],
        was: ['steps', 1, 'timeoutSeconds'],
        before: 60,
        after: 90,
      },
    ]);
  });

  it('sees keys that every object inherits, and a number that became text', () => {
    const changes = diffData({ size: 1 }, JSON.parse('{"__proto__": 1, "constructor": 2, "size": "1"}'));
    expect(changes.map(({ how, path }) => `${how} ${path.join()}`)).toEqual([
      'added __proto__',
      'added constructor',
      'changed size',
    ]);
  });
});

describe('the drawn difference', () => {
  it('leaves unmarked only what both versions have, alike and in the same order', () => {
    fc.assert(
      fc.property(pairs, ([before, after]) => {
        const { earlier, later, both } = diffCharts(before, after);
        expect(unmarked(later)).toEqual(unmarked(earlier));
        expect(unmarked(both)).toEqual(unmarked(earlier));
        const count = (how: string) => both.altered.filter((each) => each.how === how).length;
        expect(elementPaths(both.chart).length - count('added')).toBe(elementPaths(before).length);
        expect(elementPaths(both.chart).length - count('removed')).toBe(elementPaths(after).length);
      }),
      { numRuns: 300 },
    );
  });

  it('has a shape to mark for every step and transition of either version', () => {
    fc.assert(
      fc.property(structuredCharts, structuredCharts, (before, after) => {
        const { shapes, elements } = layoutChart(diffCharts(before, after).both.chart ?? after);
        const drawn = new Set(shapes.map(({ id }) => id));
        expect([...elements].filter(([id, { path }]) => path[0] !== 'divergences' && !drawn.has(id))).toEqual([]);
      }),
      { numRuns: 50 },
    );
  });

  it('puts a removed step back beside the link that took its place', () => {
    const after = { ...RINSE, steps: RINSE.steps.toSpliced(1, 1), transitions: [{ from: 'wet', to: 'dry' }] };
    const { earlier, later, both } = diffCharts(RINSE, after);
    expect(marksOf(both)).toEqual(['removed soak', 'added wet>dry', 'removed wet>soak', 'removed soak>dry']);
    expect(marksOf(earlier)).toEqual(['removed soak', 'removed wet>soak', 'removed soak>dry']);
    expect(marksOf(later)).toEqual(['added wet>dry']);
  });

  it('marks the way down to a change in a sub-chart, a new initial step, and a new place in the order', () => {
    const outer = { initialStep: 'wash', steps: [{ name: 'wash', subChart: RINSE }] };
    const after = setAt(outer, ['steps', 0, 'subChart', 'initialStep'], 'soak');
    expect(marksOf(diffCharts(outer, after).both)).toEqual(['changed wash', 'changed wet', 'changed soak']);
    const steps = [...RINSE.steps.slice(1), { name: 'wet' }];
    expect(marksOf(diffCharts(RINSE, { ...RINSE, steps }).both)).toEqual(['changed wet']);
  });

  it('marks all of a chart that came or went', () => {
    expect(diffCharts(undefined, RINSE).both.altered.map(({ how }) => how)).toEqual(Array(5).fill('added'));
    expect(diffCharts(RINSE, undefined).both.altered.map(({ how }) => how)).toEqual(Array(5).fill('removed'));
  });

  it('copes with the longest chart turned upside down', () => {
    const chart = longChart(5000);
    const { altered } = diffCharts(chart, { ...chart, steps: chart.steps.toReversed() }).both;
    expect(altered).toHaveLength(chart.steps.length);
  });
});

describe('the difference of two texts', () => {
  const textOf = (lines: DiffLine[], without: DiffLine['how']) =>
    lines.filter(({ how }) => how !== without).map(({ words }) => words.map(({ text }) => text).join(''));

  it('holds both texts whole, and marks a line unless they are the same', () => {
    const texts = fc.string({ unit: fc.constantFrom('\n', '\n', ' ', '\t', '\r', 'a', ':=', '温') });
    fc.assert(
      fc.property(texts, texts, (before, after) => {
        const lines = diffLines(before, after);
        const end = before.endsWith('\n') && after.endsWith('\n') ? '\n' : '';
        expect([textOf(lines, 'added').join('\n') + end, textOf(lines, 'removed').join('\n') + end]).toEqual([
          before,
          after,
        ]);
        expect(lines.every(({ how }) => how === 'same')).toBe(before === after);
      }),
      { numRuns: 500 },
    );
  });

  it('points at the words that differ', () => {
    const lines = diffLines('OPEN(v);\nWAIT(30);\n', 'OPEN(v);\nWAIT(45);\n');
    expect(lines.map(({ how, number, words }) => [how, number, words.find(({ differs }) => differs)?.text])).toEqual([
      ['same', 1, undefined],
      ['removed', 2, '30'],
      ['added', 2, '45'],
    ]);
  });

  it('loses no line of texts too unlike to align', () => {
    const long = (word: string) => ['start', ...Array.from({ length: 2000 }, (_, index) => word + index), 'end'];
    const lines = diffLines(long('a').join('\n'), long('b').join('\n'));
    expect([textOf(lines, 'added'), textOf(lines, 'removed')]).toEqual([long('a'), long('b')]);
  });
});
