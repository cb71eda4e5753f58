import type { BranchRef, ChartSet, PlanChart, PlanFork, PlanGuard, PlanStep } from '../chart/plan.ts';
import { secondsToMs } from '../documents/duration.ts';
import { compileSt, type StAnalysis } from '../st/index.ts';
import { type Exit, type Level, type Outline, type OutlineChart, type Piece, stepNamed } from './outline.ts';

/** Compiles admitted charts whose ST has no problems. */
export function planCharts(outline: Outline, analysis: StAnalysis, pausesAnywhere: boolean): ChartSet {
  const forks: PlanFork[] = [];
  const forkIds = new Map(outline.levels.map((level) => [level, addForks(level, forks)]));
  const nonEmpty = (piece: Piece | null): Piece | null => (piece && !analysis.facts[piece.id]?.empty ? piece : null);
  const steps = outline.steps.map(({ spec, level, action, subChart, exits, branches, onlyByInterlock }): PlanStep => {
    const forkOf = (divergence: number): number => admitted(forkIds.get(level)?.get(divergence));
    const guard = ({ condition, interlock, targets, divergence }: Exit): PlanGuard => {
      const piece = nonEmpty(condition);
      return {
        condition: piece && { routine: piece.id, text: piece.text.trim() },
        interlock,
        target: divergence === undefined ? { step: admitted(targets[0]).id } : { fork: forkOf(divergence) },
      };
    };
    return {
      name: spec.name,
      label: spec.description?.trim() || spec.name,
      parent: level.parent?.id ?? null,
      action: nonEmpty(action)?.id ?? null,
      subChart: subChart && idOf(subChart, subChart.chart.initialStep),
      guards: exits.map(guard),
      branches: branches.map(([divergence, branch]): BranchRef => [forkOf(divergence), branch]),
      onlyByInterlock,
      waitForAction: spec.waitForAction ?? true,
      timeoutMs: spec.timeoutSeconds ? secondsToMs(spec.timeoutSeconds) : null,
      holdAfterMs: spec.holdAfterSeconds ? secondsToMs(spec.holdAfterSeconds) : null,
      onControlGap: spec.onControlGap ?? 'Hold',
      continuous: spec.continuous ?? false,
      pausePoint: pausesAnywhere || (spec.pausePoint ?? false),
      verifyPrompts: spec.verifyPrompts ?? false,
    };
  });
  return { program: compileSt(analysis), steps, forks };
}

export function planChart({ root, steps }: OutlineChart): PlanChart {
  const first = admitted(steps[0]).id;
  return { initial: idOf(root, root.chart.initialStep), first, end: first + steps.length };
}

/** Gives the fork id of each of the level's Simultaneous divergences. */
function addForks(level: Level, forks: PlanFork[]): Map<number, number> {
  const ids = new Map<number, number>();
  for (const [index, { name, type, from, branches, convergeAt }] of (level.chart.divergences ?? []).entries()) {
    if (type !== 'Simultaneous') continue;
    ids.set(index, forks.length);
    forks.push({
      name,
      from: idOf(level, from),
      branches: branches.map(({ to }) => idOf(level, to)),
      convergeAt: idOf(level, admitted(convergeAt)),
    });
  }
  return ids;
}

function idOf(level: Level, name: string): number {
  return admitted(stepNamed(level, name)).id;
}

function admitted<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('Only a document that passed admission can be planned');
  return value;
}
