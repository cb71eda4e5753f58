/** The obvious ways to mend a problem above the phase. */
import { childOf } from '../../documents/levels.ts';
import type { Composite } from '../../documents/model.ts';
import type { Finding, ProblemCode } from '../../documents/problem.ts';
import { setAt, type Edit } from '../edit.ts';
import { siteOf } from '../structure/site.ts';
import { chained, drawnOrder } from './chain.ts';
import { refTo } from './steps.ts';

export interface SequenceFix {
  title: string;
  /** Worked out only when it is chosen. */
  edit: () => Edit;
}

const OF_THE_DRAWING = new Set<ProblemCode>([
  'order-differs-from-graph',
  'initial-step-missing',
  'unknown-step',
  'unreachable-step',
  'divergence-shape',
  'divergence-on-recipe',
  'interlock-above-phase',
]);

export function fixesFor(document: Composite, { code, path }: Finding): SequenceFix[] {
  if (code === 'deprecated-field') {
    const stepPath = path.slice(0, -1);
    const child = childOf(document, stepPath);
    const named = setAt(document, [...stepPath, 'templateRef'], child ? refTo(document, stepPath, child) : undefined);
    return [{ title: 'Write it as templateRef', edit: () => ({ document: setAt(named, path, undefined) }) }];
  }
  const site = OF_THE_DRAWING.has(code)
    ? siteOf(document, path.slice(0, Math.max(2, path.lastIndexOf('subChart') + 1)))
    : undefined;
  if (!site || site.chart.steps.length === 0) return [];
  const { chart } = site;
  const fix = (title: string, steps: typeof chart.steps): SequenceFix => ({
    title,
    edit: () => ({ document: setAt(document, site.path, chained(steps, chart)), select: null }),
  });
  const drawn = drawnOrder(chart);
  const reorders = drawn.some((step, index) => step !== chart.steps[index]);
  return [
    ...(reorders ? [fix('Reorder the steps as drawn', drawn)] : []),
    fix('Draw the order that runs', chart.steps),
  ];
}
