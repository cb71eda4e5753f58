import { stepOf, type MovingChart } from '../chart/movement.ts';
import type { ChartSet, PlanStep } from '../chart/plan.ts';
import type { ActiveStep, Position } from '../chart/position.ts';
import type { ChartName } from '../documents/model.ts';
import type { Variables } from '../st/index.ts';
import { withdrawHandshake, withdrawWrite } from './outbox.ts';
import type { TagBinding } from './plan.ts';
import type { Transitional } from './run.ts';
import { RECORDED_COST, type Scan } from './scan.ts';
import { isRunning } from './states.ts';

/** One of a run's charts during one scan: its position, with the program, variables and tags that go with it. */
export class Lane implements MovingChart {
  readonly scan: Scan;
  readonly chart: ChartName | 'safeStateChart';
  readonly set: ChartSet;
  readonly position: Position;
  readonly variables: Variables;
  /** Null where there is no unit, and a path is its own address. */
  readonly tags: TagBinding[] | null;

  /** The action chart, or else the given transitional one. */
  constructor(scan: Scan, transitional: Transitional | null = null) {
    const { plan, run } = scan;
    const safeState = transitional?.chart === 'safeStateChart' ? plan.equipment?.safeState : null;
    this.scan = scan;
    this.chart = transitional?.chart ?? 'actionChart';
    this.set = safeState ?? plan;
    this.position = (transitional ?? run).position;
    this.variables = transitional?.variables ?? run.variables;
    this.tags = (safeState ?? plan.equipment)?.tags ?? null;
  }

  get scanNumber(): number {
    return this.scan.run.counters.scan;
  }

  planned(step: ActiveStep): PlanStep {
    return stepOf(this.set, step.id);
  }

  onEnter(step: ActiveStep): void {
    const { name, label } = this.planned(step);
    this.scan.work += RECORDED_COST;
    step.waitingSinceMs = this.scan.world.wallMs;
    this.scan.record(label === name ? name : `${label} (${name})`, { type: 'step', step: name, chart: this.chart });
    this.scan.noteProgress();
  }

  onLeave(step: ActiveStep): void {
    this.cancelAction(step);
    this.scan.changed = true;
    this.scan.noteProgress();
  }

  /** Ends an unfinished action, withdrawing what it has asked for. A write or method that is under way still lands. */
  cancelAction(step: ActiveStep): void {
    if (!step.action) return;
    const { pending } = step.action;
    const fact = { type: 'withdrawn', step: this.planned(step).name } as const;
    if (pending?.kind === 'prompt') this.scan.record(`Prompt withdrawn: ${pending.prompt.text}`, fact);
    if (pending?.kind === 'result') this.scan.record(`No longer awaiting "${pending.result.name}"`, fact);
    withdrawWrite(this.scan, step.action);
    withdrawHandshake(this.scan.run, step.action);
    step.action = null;
  }
}

/** The chart whose actions and clocks are running, if any. */
export function runningLane(scan: Scan): Lane | null {
  const { state, transitional } = scan.run;
  return transitional || isRunning(state) ? new Lane(scan, transitional) : null;
}
