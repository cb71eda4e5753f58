/** What a step waits for, and whether that is sure to come. */
import { BUILTIN_TRAITS, type BuiltinUse, type ConditionShape, type HostBuiltin } from '../st/index.ts';
import { type Dwell, leavesOf, oneIsCertain } from './certainty.ts';
import type { CheckedSt } from './check-st.ts';
import { actionHasOpenLoop, functionsHaveOpenLoop } from './open-loops.ts';
import { type Exit, type Outline, type OutlineStep, type Piece, withEnclosing } from './outline.ts';

const ALWAYS: ConditionShape = { kind: 'constant', value: true };
const READS: ReadonlySet<HostBuiltin> = new Set(['READ', 'MTP_STATE']);
const MEASURES: ReadonlySet<HostBuiltin> = new Set([...READS, 'AWAIT_RESULT', 'CALL_SERVICE', 'PROMPT_VALUE']);

export class Waiting {
  readonly #st: CheckedSt;
  readonly #functionsLoop: boolean;
  /** Variables that may carry a measurement, or an answer that has yet to come. */
  readonly #fromOutside = new Set<string>();

  constructor(outline: Outline, declarations: string, st: CheckedSt) {
    this.#st = st;
    this.#functionsLoop = functionsHaveOpenLoop(declarations);
    for (const { action, spec } of outline.steps) {
      const late = spec.waitForAction === false && this.openWait(action);
      if (!late && !st.uses(action).some(({ builtin }) => MEASURES.has(builtin))) continue;
      for (const name of st.facts(action)?.assigns ?? []) this.#fromOutside.add(name);
    }
  }

  /** The first call at which an action takes time. */
  wait(action: Piece | null): BuiltinUse | undefined {
    return this.#st.uses(action).find((use) => BUILTIN_TRAITS[use.builtin].waits) ?? this.#poll(action);
  }

  /** The first call at which an action waits for something that may never come. */
  openWait(action: Piece | null): BuiltinUse | undefined {
    const open = ({ builtin }: BuiltinUse): boolean =>
      BUILTIN_TRAITS[builtin].waits && builtin !== 'WAIT' && builtin !== 'COMMAND';
    return this.#st.uses(action).find(open) ?? this.#poll(action);
  }

  /** A reading of the plant in a loop that may never end. */
  #poll(action: Piece | null): BuiltinUse | undefined {
    const read = this.#st.uses(action).find(({ builtin, inLoop }) => inLoop && READS.has(builtin));
    if (!action || !read) return undefined;
    const throughFunction = !action.text.toUpperCase().startsWith(read.builtin, read.span.start);
    return actionHasOpenLoop(action.text) || (throughFunction && this.#functionsLoop) ? read : undefined;
  }

  /** The guard that can keep the step waiting on the plant for ever, if there is one. An interlock is no way on. */
  openGuard(step: OutlineStep): Exit | undefined {
    const flow = step.exits.filter(({ interlock }) => !interlock);
    if (flow.length === 0) return step.exits[0];
    const running = new Set(withEnclosing(step).map(({ id }) => id));
    if (this.#leaves(step, (dwell) => running.has(dwell.step)) !== false) return undefined;
    return flow.find(({ condition }) => {
      const { shape = ALWAYS, reads = [] } = this.#st.facts(condition) ?? {};
      return (
        leavesOf(shape).some((leaf) => leaf.kind === 'term' && leaf.readsPlant) ||
        [...reads].some(([name]) => this.#fromOutside.has(name))
      );
    });
  }

  /** An ordinary guard is true as soon as it is tried. */
  isLeftAtOnce(step: OutlineStep): boolean {
    return this.#leaves(step, ({ ms }) => ms !== undefined && ms <= 0) === true;
  }

  /** Its sub-chart can last longer than a scan. */
  subChartWaits({ subChart }: OutlineStep): boolean {
    return (subChart?.steps ?? []).some((step) => {
      if (step.exits.length > 0 && this.#leaves(step, () => false) === false) return true;
      return awaitsItsWork(step) && (this.wait(step.action) !== undefined || this.subChartWaits(step));
    });
  }

  /** Undefined when a guard has a mistake, so that there is no telling. */
  #leaves(step: OutlineStep, elapsed: (dwell: Dwell) => boolean): boolean | undefined {
    const shapes: ConditionShape[] = [];
    for (const { condition, interlock } of step.exits) {
      const shape = condition ? this.#st.facts(condition)?.shape : ALWAYS;
      if (interlock) continue;
      if (!shape) return undefined;
      shapes.push(shape);
    }
    return oneIsCertain(shapes, elapsed);
  }
}

/** The step lasts at least as long as its action and its sub-chart. With no way out, even a background one does. */
export function awaitsItsWork({ spec, exits }: OutlineStep): boolean {
  return spec.waitForAction !== false || exits.length === 0;
}
