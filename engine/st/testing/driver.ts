/** The one way in which the ST tests check and run text. */
import { copyOf } from '../../copy.ts';
import type { Scalar, ScalarType } from '../../documents/model.ts';
import { checkSt, compileSt, evaluateCondition, newVariables, runTask, showVariable, startTask } from '../index.ts';
import type {
  CallReply,
  CallSite,
  Environment,
  HostBuiltin,
  Outcome,
  Program,
  StAnalysis,
  Task,
  Variables,
} from '../index.ts';

export interface Setup {
  action?: string;
  /** Further actions, which share the variables and are not run. */
  others?: string[];
  condition?: string;
  functions?: string;
  /** The text is in a transitional chart. */
  transitional?: boolean;
}

const STEPS = new Map(['fill', 'mix', 'open-inlet', 'repeat'].map((name, id) => [name, id]));
const TYPED_TAGS = new Map<string, { type: ScalarType; writable: boolean }>([
  ['typed.CMD', { type: 'BOOL', writable: true }],
  ['typed.COUNT', { type: 'INT', writable: true }],
  ['typed.DELAY', { type: 'TIME', writable: true }],
  ['typed.PV', { type: 'REAL', writable: false }],
]);

/** The action is piece 0 and the condition piece 1. `target` is a parameter; `peak` and `small` are outputs. */
export function check(setup: Setup | string): StAnalysis {
  const {
    action = '',
    others = [],
    condition = '',
    functions = '',
    transitional,
  } = typeof setup === 'string' ? { action: setup } : setup;
  const scope = { steps: STEPS, actionSteps: transitional ? new Map([['charge', 7]]) : null };
  return checkSt({
    declarations: functions,
    variables: [
      { name: 'target', type: 'REAL', role: 'parameter' },
      { name: 'peak', type: 'REAL', role: 'output' },
      { name: 'small', type: 'SINT', role: 'output' },
    ],
    pieces: [
      { kind: 'action', text: action, scope },
      { kind: 'condition', text: condition, scope },
      ...others.map((text) => ({ kind: 'action' as const, text, scope })),
    ],
    tag: (path) =>
      /^(?:tank|typed)\b/.test(path)
        ? { ok: true, ...TYPED_TAGS.get(path) }
        : { ok: false, message: `No role in "${path}"`, nearest: 'tank.PV' },
  });
}

const ANSWERS: Partial<Record<HostBuiltin, Scalar>> = {
  PROMPT: 'operator',
  PROMPT_CHOICE: 'B',
  PROMPT_TEXT: 'LOT-7',
  PROMPT_VALUE: 12.5,
  AWAIT_RESULT: 3,
  CALL_SERVICE: 42,
  MTP_STATE: 'Idle',
  MODE: 'Automatic',
};

/** A program with a small plant around it. Each call that can wait suspends once before it is answered. */
export class Rig implements Environment {
  readonly program: Program;
  readonly tags = new Map<string, Scalar>([
    ['tank.PV', 7],
    ['tank.HALF', 0.5],
    ['tank.ZERO', 0],
    ['tank.OPEN', true],
    ['tank.SHUT', false],
    ['tank.NAME', 'T1'],
    ['typed.CMD', true],
    ['typed.COUNT', 7],
    ['typed.DELAY', 1.5],
    ['typed.PV', 7],
  ]);
  /** Every completed call but READ, as `NAME(arguments)`. */
  readonly calls: string[] = [];
  readonly sites: CallSite[] = [];
  variables: Variables;
  task: Task;
  private hasSuspended = false;

  constructor(setup: Setup | string | Program) {
    this.program = typeof setup === 'object' && 'format' in setup ? setup : copyOf(compileSt(check(setup)));
    this.variables = newVariables(this.program);
    this.variables[0] = 60;
    this.task = startTask(this.program, 0);
  }

  stepTimeMs(step: number): number {
    return step === STEPS.get('mix') ? 30_000 : 0;
  }

  stepIsActive(step: number): boolean {
    return step === STEPS.get('mix');
  }

  call(builtin: HostBuiltin, args: readonly Scalar[], site: CallSite): CallReply {
    if (builtin === 'READ') {
      const value = this.tags.get(String(args[0]));
      return value === undefined ? { kind: 'fault', message: `${args[0]} is unreachable` } : { kind: 'value', value };
    }
    if (builtin === 'STEP_ACTIVE') return { kind: 'value', value: args[0] === 7 };
    this.hasSuspended = !this.hasSuspended && !['MESSAGE', 'MODE', 'MTP_STATE'].includes(builtin);
    if (this.hasSuspended) return { kind: 'suspend' };
    this.calls.push(`${builtin}(${args.join(', ')})`);
    this.sites.push(site);
    return { kind: 'value', value: ANSWERS[builtin] };
  }

  /** Runs to the end or to a fault. With `stored`, one instruction at a time, and through JSON after each. */
  run(stored = false): Outcome {
    for (let slice = 0; slice < 100_000; slice++) {
      const outcome = runTask(this.program, this.task, this, stored ? 1 : 100_000);
      if (stored) [this.task, this.variables] = copyOf([this.task, this.variables]);
      if (outcome.kind === 'done' || outcome.kind === 'fault') return outcome;
    }
    throw new Error('The action does not end');
  }

  evaluate(fuel = 100_000): Outcome {
    return evaluateCondition(this.program, 1, this, fuel);
  }

  /** The assigned variables, as people see them. */
  shown(): Record<string, unknown> {
    const entries = this.program.variables.map(({ name }, slot) => [
      name,
      showVariable(this.program, slot, this.variables[slot] ?? null),
    ]);
    return Object.fromEntries(entries.slice(1).filter(([, value]) => value !== null));
  }
}

export interface Result {
  variables: Record<string, unknown>;
  calls: string[];
  fault: string | undefined;
}

/** Runs an action twice, straight and stored after every instruction, and throws unless both end alike. */
export function run(setup: Setup | string): Result {
  const [straight, stored] = [new Rig(setup), new Rig(setup)];
  const [first, second] = [straight.run(), stored.run(true)];
  const ending = (rig: Rig, outcome: Outcome): string =>
    JSON.stringify([{ ...outcome, fuelLeft: 0 }, rig.variables, rig.calls, rig.task], (_, value: unknown) =>
      Object.is(value, -0) || Number.isNaN(value) || value === undefined ? 'not JSON' : value,
    );
  if (ending(straight, first) !== ending(stored, second)) {
    throw new Error(`Storing the task changed it:\n${ending(straight, first)}\n${ending(stored, second)}`);
  }
  return {
    variables: straight.shown(),
    calls: straight.calls,
    fault: first.kind === 'fault' ? first.message : undefined,
  };
}
