import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseStructure } from '../../chart/structure.ts';
import type { Chart, ChartTransition } from '../../documents/model.ts';
import { draftCharts, longChart, nestedCharts, structuredCharts } from '../testing/charts.ts';
import { absolute, crossingCount, flaws, stepsReached } from '../testing/drawing.ts';
import { actionExcerpt, layoutChart, type ChartLayout } from './index.ts';
import { cellCount, wrap } from './text.ts';

const SEEDED = { seed: 61131, numRuns: 200 };

/** Transitions are written `a>b`, and interlocks `a!b`. The first step named is the initial one. */
function sketch(links: string, rest: Partial<Chart> = {}): Chart {
  const transitions = links.split(' ').map((link): ChartTransition => {
    const [from = '', to = ''] = link.split(/[>!]/);
    return { from, to, interlock: link.includes('!') };
  });
  const names = [
    ...(rest.divergences ?? []).map(({ from }) => from),
    ...transitions.flatMap(({ from, to }) => [from, to]),
  ];
  return { initialStep: names[0] ?? '', steps: [...new Set(names)].map((name) => ({ name })), transitions, ...rest };
}

function places(chart: Chart): Record<string, { x: number; y: number }> {
  const steps = layoutChart(chart).shapes.filter((shape) => shape.kind === 'step');
  return Object.fromEntries(steps.map(({ name, box, body }) => [name, { x: box.x + body.width / 2, y: box.y }]));
}

function rails(chart: Chart): string[] {
  return layoutChart(chart)
    .shapes.filter((shape) => shape.kind === 'rail')
    .sort((a, b) => a.box.y - b.box.y)
    .map((rail) => (rail.double ? 'double' : 'single'));
}

function upwardLinks({ shapes }: ChartLayout): string[] {
  return shapes
    .filter((shape) => shape.kind === 'link' && shape.arrows.some(({ heading }) => heading === 'up'))
    .map((link) => link.owner ?? '')
    .sort();
}

function expectLinesLeadWhereTheChartSays(chart: Chart, layout: ChartLayout): void {
  for (const [id, { path }] of layout.elements) {
    const [list, index, , branch] = path;
    const divergence = list === 'divergences' ? chart.divergences?.[index] : undefined;
    let ways: { to: string }[] | undefined;
    if (list === 'transitions') ways = chart.transitions?.slice(index, index + 1);
    else if (divergence?.type === 'Simultaneous' && branch === undefined) ways = divergence.branches;
    else if (divergence?.type === 'Selective' && branch !== undefined)
      ways = divergence.branches.slice(branch, branch + 1);
    if (!ways) continue;
    expect([id, ...stepsReached(layout, id)]).toEqual([id, ...new Set(ways.map(({ to }) => to).sort())]);
  }
}

describe('any chart', () => {
  test.each([
    ['structured', structuredCharts],
    ['half finished', draftCharts],
  ])('that is %s is drawn without overlaps, and its lines lead where it says', (_, charts) => {
    fc.assert(
      fc.property(charts, (chart) => {
        const layout = layoutChart(chart);
        expect(flaws(layout)).toEqual([]);
        expect(layout.shapes.filter((shape) => shape.kind === 'step' && !shape.missing)).toHaveLength(
          chart.steps.length,
        );
        expectLinesLeadWhereTheChartSays(chart, layout);
      }),
      SEEDED,
    );
  });

  test('that is structured has a sound structure, and two double lines for each Simultaneous divergence', () => {
    fc.assert(
      fc.property(structuredCharts, (chart) => {
        expect(analyseStructure(chart).faults).toEqual([]);
        const forks = chart.divergences?.filter(({ type }) => type === 'Simultaneous') ?? [];
        expect(rails(chart).filter((rail) => rail === 'double')).toHaveLength(2 * forks.length);
      }),
      SEEDED,
    );
  });

  test('that only nests has no crossing and no link upward, and ends on the line that it starts on', () => {
    fc.assert(
      fc.property(nestedCharts, (chart) => {
        const layout = layoutChart(chart);
        // Many skips to one step give up some of that, to share a lane.
        fc.pre(layout.shapes.every((shape) => shape.kind !== 'link' || shape.layer === 0));
        expect(crossingCount(layout)).toBe(0);
        expect(upwardLinks(layout)).toEqual([]);
        const at = places(chart);
        expect([at[chart.initialStep]?.x, at.end?.x]).toEqual([0, 0]);
      }),
      SEEDED,
    );
  });

  test('keeps its geometry when its actions are retyped or its steps are listed in another order', () => {
    fc.assert(
      fc.property(structuredCharts, (chart) => {
        const steps = chart.steps.map((step) => ({ ...step, actionST: step.actionST?.repeat(9) })).reverse();
        expect(places({ ...chart, steps })).toEqual(places(chart));
      }),
      SEEDED,
    );
  });

  test('of 5,000 steps is laid out', () => {
    const chart = longChart(5_000);
    expect(Object.keys(places(chart))).toHaveLength(chart.steps.length);
  });
});

describe('divergences', () => {
  const both = { name: 'both', from: 'a', branches: [{ to: 'b' }, { to: 'c' }], convergeAt: 'z' };

  test('a Simultaneous one has one transition above its opening line, and one for each branch above its closing line', () => {
    const chart = sketch('b>z c>z', { divergences: [{ ...both, type: 'Simultaneous' }] });
    const fromTheTop = layoutChart(chart)
      .shapes.filter((shape) => shape.kind !== 'link')
      .sort((a, b) => a.box.y - b.box.y)
      .map((shape) => shape.kind);
    expect(fromTheTop.join(' ')).toBe('step guard rail step step guard guard rail step');
    expect(rails(chart)).toEqual(['double', 'double']);
  });

  test('a Selective one has single lines, and so have plain alternatives', () => {
    expect(rails(sketch('b>z c>z', { divergences: [{ ...both, type: 'Selective' }] }))).toEqual(['single', 'single']);
    expect(rails(sketch('a>b a>c b>z c>z'))).toEqual(['single', 'single']);
  });

  test('alternatives inside a branch meet on a single line before the double one', () => {
    const chart = sketch('b>z b>d d>z c>z', { divergences: [{ ...both, type: 'Simultaneous' }] });
    expect(rails(chart)).toEqual(['double', 'single', 'single', 'double']);
  });

  test('a step that recovers from an interlock inside a branch arrives above the double line', () => {
    const chart = sketch('b>z c>z c!mend mend>z', { divergences: [{ ...both, type: 'Simultaneous' }] });
    expect(rails(chart)).toEqual(['double', 'single', 'double']);
    expect(flaws(layoutChart(chart))).toEqual([]);
  });

  test('alternatives are numbered in the order in which they are tried', () => {
    const chart = sketch('a>b a>c');
    chart.transitions![1]!.priority = -1;
    const ranks = layoutChart(chart).shapes.flatMap((shape) =>
      shape.kind === 'guard' ? [[shape.id, shape.rank]] : [],
    );
    expect(Object.fromEntries(ranks)).toEqual({ 'transition:a>c': 1, 'transition:a>b': 2 });
  });
});

describe('the main line', () => {
  test('runs straight past an early exit, a skip and a retry', () => {
    const { a, b, c, z } = places(sketch('a>quit b>c a>c a>b c>b c>z'));
    expect([a?.x, b?.x, c?.x, z?.x]).toEqual([0, 0, 0, 0]);
  });

  test('keeps its place when a step is inserted or an interlock added', () => {
    const before = places(sketch('a>b b>c'));
    expect(places(sketch('a>b b>new new>c'))).toMatchObject({ a: before.a, b: before.b, c: { x: 0 } });
    expect(places(sketch('a>b b>c b!safe'))).toMatchObject({ a: before.a, b: before.b, c: { x: 0 } });
  });

  test('has an arrow on each link that goes back, and on no other', () => {
    expect(upwardLinks(layoutChart(sketch('a>b b>b b>c c>a')))).toEqual(['transition:b>b', 'transition:c>a']);
  });

  test('is looped back to without a crossing, on whichever side is free', () => {
    expect(crossingCount(layoutChart(sketch('a>b b>z b>help b>acid b>base help>a acid>b base>b')))).toBe(0);
  });

  test('has its interlocks to the side, sharing one line down to their safe step', () => {
    const chart = sketch('a>b b>c c>z a!safe b!safe c!safe');
    const turns = layoutChart(chart).shapes.flatMap((shape) =>
      shape.kind === 'link' && shape.interlock ? [absolute(shape, shape.points.at(-1)!).x] : [],
    );
    const { x } = places(chart).safe!;
    expect(x).toBeGreaterThan(0);
    expect(turns).toEqual([x, x, x]);
  });
});

describe('text', () => {
  test('wraps within its cells, a wide character taking two', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom('a', ' ', '温', '🧪'), maxLength: 90, size: 'max' }), (text) => {
        const rows = wrap(text.trim(), 12, 3);
        expect(rows.length).toBeLessThanOrEqual(3);
        expect(Math.max(...rows.map(cellCount))).toBeLessThanOrEqual(12);
        expect(text.replaceAll(' ', '').startsWith(rows.join('').replace(/[ …]/g, ''))).toBe(true);
      }),
      SEEDED,
    );
  });

  test('of an action shows its first lines, or those around the line that it is on', () => {
    const action = 'a;\n\nb;\nc;\nd;\ne;\n';
    const shown = (line: number | null) => actionExcerpt(action, 3, line).map((row) => `${row.line} ${row.text}`);
    expect(shown(null)).toEqual(['1 a;', '3 b;', '4 c; …']);
    expect(shown(6)).toEqual(['4 c;', '5 d;', '6 e;']);
  });
});
