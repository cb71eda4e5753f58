/** Whether one of several conditions is bound to be true, whatever the plant does. */
import type { ConditionShape } from '../st/index.ts';

export type Dwell = Extract<ConditionShape, { kind: 'dwell' }>;
type Leaf = Exclude<ConditionShape, { kind: 'and' | 'or' }>;

/** Trying both values of each term is exponential. Past this many tries the answer is "not certain". */
const TRIES = 256;

export function leavesOf(shape: ConditionShape): Leaf[] {
  return 'terms' in shape ? shape.terms.flatMap(leavesOf) : [shape];
}

/** `elapsed` says which dwells may be taken as over. Guards that complement each other count as certain. */
export function oneIsCertain(shapes: ConditionShape[], elapsed: (dwell: Dwell) => boolean): boolean {
  const assumed = new Map<string, boolean>();
  /** The value, or else the key of a term that it hangs on. */
  const evaluate = (shape: ConditionShape): boolean | string => {
    if (shape.kind === 'constant') return shape.value;
    if (shape.kind === 'dwell') return elapsed(shape);
    if (shape.kind === 'term') {
      const value = assumed.get(shape.key);
      return value === undefined ? shape.key : value !== shape.negated;
    }
    const decisive = shape.kind === 'or';
    const values = shape.terms.map(evaluate);
    return values.includes(decisive) ? decisive : (values.find((value) => typeof value === 'string') ?? !decisive);
  };
  let tries = TRIES;
  const holds = (): boolean => {
    const result = evaluate({ kind: 'or', terms: shapes });
    if (typeof result === 'boolean') return result;
    if (tries-- <= 0) return false;
    const always = [false, true].every((value) => {
      assumed.set(result, value);
      return holds();
    });
    assumed.delete(result);
    return always;
  };
  return holds();
}
