/** Which steps, transitions and branches of a document its runs have reached. */
import type { Exit, OutlineStep } from '../admission/outline.ts';
import { outlinePhase } from '../admission/phase-outline.ts';
import { rootChartOf } from '../documents/levels.ts';
import {
  CHART_NAMES,
  type Chart,
  type ChartName,
  type Composite,
  type FieldPath,
  type PhaseSpec,
} from '../documents/model.ts';
import type { BatchHost, Host, PhaseHost } from './hosts.ts';
import type { Subject } from './subjects.ts';

export interface CoveredPart {
  /** The transition above a Simultaneous bar is a transition, at the path of its divergence. */
  kind: 'step' | 'transition' | 'branch';
  /** Null above the phase, where a document has one chart. */
  chart: ChartName | null;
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

/** A transition counts when its condition fired it, and not when it was forced. */
function phaseCoverage(spec: PhaseSpec, hosts: readonly PhaseHost[]): CoveredPart[] {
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

/** Above the phase only steps count, since they run in declared order whatever is drawn between them. */
function compositeCoverage(composite: Composite, hosts: readonly BatchHost[]): CoveredPart[] {
  const started = new Set(
    hosts.flatMap(({ journal }) =>
      journal.flatMap((entry) => (entry.type === 'element' && entry.state === 'Running' ? [entry.path] : [])),
    ),
  );
  const stepsOf = ({ steps }: Chart, at: FieldPath, above: string): CoveredPart[] =>
    steps.flatMap(({ name, subChart }, index) => {
      const path = [...at, 'steps', index];
      const title = above + name;
      const inner = subChart ? stepsOf(subChart, [...path, 'subChart'], `${title}/`) : [];
      return [{ kind: 'step' as const, chart: null, path, title, reached: started.has(title) }, ...inner];
    });
  return stepsOf(rootChartOf(composite).chart, [], '');
}

/** `hosts` have run this very document. */
export function coverageOf(subject: Subject, hosts: readonly Host[]): CoveredPart[] {
  return subject.kind === 'PhaseTemplate'
    ? phaseCoverage(
        subject.spec,
        hosts.filter((host) => host.kind === 'phase'),
      )
    : compositeCoverage(
        subject,
        hosts.filter((host) => host.kind === 'batch'),
      );
}
