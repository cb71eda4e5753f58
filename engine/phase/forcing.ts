/** The operator's hand on the chart: forcing a transition, or moving the active step. */
import { sameBranch, stepOf, take } from '../chart/movement.ts';
import type { PlanGuard, PlanStep } from '../chart/plan.ts';
import type { ActiveStep } from '../chart/position.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import { describeApart } from './apart.ts';
import { targetName } from './guards.ts';
import type { Request } from './io.ts';
import { Lane } from './lane.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run.ts';
import type { Scan } from './scan.ts';
import { isRunning } from './states.ts';

type ForceRequest = Extract<Request, { kind: 'force' | 'move' }>;

interface Jump {
  step: ActiveStep;
  target: PlanGuard['target'];
}

/** A jump may leave Simultaneous branches but not enter one, whose siblings would then never arrive. */
function canReach(from: PlanStep, to: PlanStep): boolean {
  return from.parent === to.parent && to.branches.every((branch, depth) => sameBranch(from.branches[depth], branch));
}

/** The steps of the action chart that may take the place of `from`, itself included. */
export function movesFrom(plan: Plan, from: PlanStep): string[] {
  const { first, end } = plan.charts.actionChart;
  return plan.steps.slice(first, end).flatMap((to) => (canReach(from, to) ? [to.name] : []));
}

function findMove(lane: Lane, candidates: ActiveStep[], to: string): Verdict<Jump> {
  const { plan } = lane.scan;
  const { first, end } = plan.charts.actionChart;
  const id = plan.steps.findIndex(({ name }, index) => index >= first && index < end && name === to);
  if (id < 0) return refuse('invalid-value', `The action chart has no step "${to}".`);
  const able = candidates.filter((each) => canReach(lane.planned(each), stepOf(plan, id)));
  const [step] = able;
  if (!step) {
    return refuse(
      'invalid-value',
      `"${to}" is in another sub-chart or Simultaneous branch. Move to the step that leads into it.`,
    );
  }
  const arrives = plan.forks.some(({ convergeAt }) => convergeAt === id);
  if (able.length > 1 && arrives)
    return refuse('invalid-value', `Several branches lead to "${to}". Say which step to move from.`);
  return { ok: true, value: { step, target: { step: id } } };
}

function findJump(lane: Lane, { kind, from, to }: ForceRequest): Verdict<Jump> {
  const candidates = lane.position.active.filter((step) => from === undefined || lane.planned(step).name === from);
  const [step] = candidates;
  if (!step) return refuse('state-refuses', `Step "${from}" is not active.`);
  if (kind === 'move') return findMove(lane, candidates, to);
  const guard = lane.planned(step).guards.find(({ target }) => targetName(lane.set, target) === to);
  return guard
    ? { ok: true, value: { step, target: guard.target } }
    : refuse('invalid-value', `No transition leads from "${from}" to "${to}".`);
}

export function canForce({ state, mode, apart }: Run): boolean {
  return state === 'Held' || (isRunning(state) && mode === 'Manual' && !apart);
}

export function applyForce(scan: Scan, request: ForceRequest): Verdict {
  const { run } = scan;
  const { kind, to, actor, reason, signature } = request;
  const held = run.state === 'Held';
  if (run.apart) return refuse('state-refuses', `No step can be forced now. ${describeApart(run.apart)}`);
  if (!canForce(run)) {
    return refuse(
      'state-refuses',
      `Steps are forced while Held, or while Running in Manual mode. The phase is ${run.state}, in ${run.mode}.`,
    );
  }
  if (reason.trim() === '') return refuse('invalid-value', 'Forcing a step needs a reason.');
  const lane = new Lane(scan);
  const jump = findJump(lane, request);
  if (!jump.ok) return jump;

  const { step, target } = jump.value;
  const from = lane.planned(step).name;
  const text = `${kind === 'force' ? 'Forced' : 'Moved'} from "${from}" to "${to}" by ${actor}${held ? ', with effect after the Restart' : ''}: ${reason}`;
  scan.record(text, { type: 'force', from, to, actor, reason, signature });
  if (held) run.moves = [...run.moves.filter((move) => move.from !== step.id), { from: step.id, target }];
  else take(lane, step, target, false);
  return ACCEPTED;
}
