/** Which steps, transitions and branches of a phase its runs have reached. */
import type { Exit, OutlineStep } from '../admission/outline.ts';
import { outlinePhase } from '../admission/phase-outline.ts';
import { CHART_NAMES, type ChartName, type FieldPath, type PhaseSpec } from '../documents/model.ts';
import type { VirtualHost } from './virtual-host.ts';

export interface CoveredPart {
  /** The transition above a Simultaneous bar is a transition, at the path of its divergence. */
  kind: 'step' | 'transition' | 'branch';
  chart: ChartName;
  /** From that chart, down through its sub-charts. */
  path: FieldPath;
  title: string;
  reached: boolean;
}

function exitParts({ spec, level }: OutlineStep, exit: Exit): Pick<CoveredPart, 'kind' | 'path' | 'title'>[] {
  const { path, targets, divergence } = exit;
  const titles = targets.map((target) => `${spec.name} → ${target.spec.name}`);
  if (divergence === undefined)
    return titles.map((title) => ({ kind: path.at(-2) === 'branches' ? 'branch' : 'transition', path, title }));
  return [
    { kind: 'transition', path, title: `${spec.name} → ${level.chart.divergences?.[divergence]?.name}` },
    ...titles.map((title, index) => ({ kind: 'branch' as const, path: [...path, 'branches', index], title })),
  ];
}

/** `hosts` have run this very phase. A transition counts when its condition fired it, and not when it was forced. */
export function coverageOf(spec: PhaseSpec, hosts: readonly VirtualHost[]): CoveredPart[] {
  const entered = new Set(
    hosts.flatMap(({ journal }) =>
      journal.flatMap((entry) => (entry.type === 'step' ? [`${entry.chart}/${entry.step}`] : [])),
    ),
  );
  // A plan has the outline's steps, and each step's guards, in the outline's order.
  const hasFired = (id: number, index: number): boolean =>
    hosts.some(({ plan, fired }) => {
      const guard = plan.steps[id]?.guards[index];
      return guard !== undefined && fired.has(guard);
    });
  const { charts } = outlinePhase(spec);
  return CHART_NAMES.flatMap((chart) =>
    (charts[chart]?.steps ?? []).flatMap((step) => {
      const { name } = step.spec;
      const parts = [
        { kind: 'step' as const, path: step.path, title: name, reached: entered.has(`${chart}/${name}`) },
        ...step.exits.flatMap((exit, index) =>
          exitParts(step, exit).map((part) => ({ ...part, reached: hasFired(step.id, index) })),
        ),
      ];
      return parts.map((part) => ({ ...part, chart, path: part.path.slice(2) }));
    }),
  );
}
