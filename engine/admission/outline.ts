/** Charts laid flat, with ids for their steps and pieces of ST. Admission and planning read the same outline. */
import { analyseStructure, type ChartStructure, type StepStructure } from '../chart/structure.ts';
import type { Chart, ChartStep, FieldPath } from '../documents/model.ts';
import type { StepScope, StPiece } from '../st/index.ts';

export interface Piece extends StPiece {
  /** Its index among the pieces, and so its routine. */
  id: number;
  path: FieldPath;
}

/** A way out of a step. */
export interface Exit {
  condition: Piece | null;
  interlock: boolean;
  priority: number;
  /** The transition, branch or divergence. */
  path: FieldPath;
  /** The steps that it starts, as far as they exist. */
  targets: OutlineStep[];
  /** For a Simultaneous divergence, its index in the chart. */
  divergence?: number;
}

export interface OutlineStep extends StepStructure {
  id: number;
  spec: ChartStep;
  path: FieldPath;
  level: Level;
  action: Piece | null;
  subChart: Level | null;
  /** In the order in which they are tried. */
  exits: Exit[];
}

/** A chart or a sub-chart, without those inside it. */
export interface Level {
  chart: Chart;
  path: FieldPath;
  parent: OutlineStep | null;
  structure: ChartStructure;
  steps: OutlineStep[];
}

/** A chart with its sub-charts. */
export interface OutlineChart {
  root: Level;
  levels: Level[];
  /** Each before those of its sub-chart. */
  steps: OutlineStep[];
  pieces: Piece[];
  scope: StepScope;
}

/** Charts and other ST that share one set of variables. */
export class Outline {
  readonly steps: OutlineStep[] = [];
  readonly levels: Level[] = [];
  readonly pieces: Piece[] = [];

  addChart(chart: Chart, path: FieldPath, actionSteps: StepScope['actionSteps']): OutlineChart {
    const [firstStep, firstLevel, firstPiece] = [this.steps.length, this.levels.length, this.pieces.length];
    const ids = new Map<string, number>();
    const scope = { steps: ids, actionSteps };
    const root = this.#addLevel(chart, path, null, scope);
    const steps = this.steps.slice(firstStep);
    for (const { spec, id } of steps) if (!ids.has(spec.name)) ids.set(spec.name, id);
    return { root, levels: this.levels.slice(firstLevel), steps, pieces: this.pieces.slice(firstPiece), scope };
  }

  addPiece(kind: StPiece['kind'], text: string, path: FieldPath, scope: StepScope): Piece {
    const piece = { id: this.pieces.length, kind, text, path, scope };
    this.pieces.push(piece);
    return piece;
  }

  #addLevel(chart: Chart, path: FieldPath, parent: OutlineStep | null, scope: StepScope): Level {
    const structure = analyseStructure(chart);
    const level: Level = { chart, path, parent, structure, steps: [] };
    this.levels.push(level);
    for (const [index, spec] of chart.steps.entries()) {
      const stepPath = [...path, 'steps', index];
      const { reachable = false, onlyByInterlock = false, branches = [] } = structure.steps[index] ?? {};
      const action =
        spec.actionST === undefined ? null : this.addPiece('action', spec.actionST, [...stepPath, 'actionST'], scope);
      const id = this.steps.length;
      const step: OutlineStep = {
        id,
        spec,
        path: stepPath,
        level,
        action,
        subChart: null,
        exits: [],
        reachable,
        onlyByInterlock,
        branches,
      };
      level.steps.push(step);
      this.steps.push(step);
      if (spec.subChart) step.subChart = this.#addLevel(spec.subChart, [...stepPath, 'subChart'], step, scope);
    }
    this.#addExits(level, scope);
    return level;
  }

  #addExits(level: Level, scope: StepScope): void {
    type Guard = { conditionST?: string; priority?: number; interlock?: boolean };
    const add = (from: string, guard: Guard, place: FieldPath, to: string[], divergence?: number): void => {
      const path = [...level.path, ...place];
      const { conditionST, priority = 0, interlock = false } = guard;
      const condition =
        conditionST === undefined ? null : this.addPiece('condition', conditionST, [...path, 'conditionST'], scope);
      const targets = to.flatMap((name) => stepNamed(level, name) ?? []);
      stepNamed(level, from)?.exits.push({ condition, interlock, priority, path, targets, divergence });
    };
    for (const [index, transition] of (level.chart.transitions ?? []).entries()) {
      add(transition.from, transition, ['transitions', index], [transition.to]);
    }
    for (const [index, divergence] of (level.chart.divergences ?? []).entries()) {
      const { type, from, branches } = divergence;
      if (type === 'Simultaneous')
        add(
          from,
          divergence,
          ['divergences', index],
          branches.map(({ to }) => to),
          index,
        );
      else
        for (const [at, branch] of branches.entries())
          add(from, branch, ['divergences', index, 'branches', at], [branch.to]);
    }
    for (const { exits } of level.steps) exits.sort((a, b) => a.priority - b.priority);
  }
}

export function stepNamed(level: Level, name: string): OutlineStep | undefined {
  const index = level.structure.graph.indexOf.get(name);
  return index === undefined ? undefined : level.steps[index];
}

/** The step and those whose sub-charts it is in, innermost first. */
export function withEnclosing(step: OutlineStep): OutlineStep[] {
  return step.level.parent ? [step, ...withEnclosing(step.level.parent)] : [step];
}
