import { emptyPosition } from '../chart/position.ts';
import { showValue } from '../documents/scalar.ts';
import { newVariables, type Variables } from '../st/index.ts';
import type { Verdict } from '../verdict.ts';
import type { Instant, TagImage } from './io.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run.ts';
import { Scan, type Advance } from './scan.ts';
import { bindParameters, parameterValues } from './values.ts';

const NO_TAGS: TagImage = { read: () => ({ good: false, reason: 'the phase has not started' }) };

export function idleRun(plan: Plan, variables: Variables, { wallMs, monotonicMs }: Instant): Run {
  return {
    format: 1,
    state: 'Idle',
    mode: 'Automatic',
    causes: [],
    variables,
    position: emptyPosition(),
    transitional: null,
    scannedAt: { wallMs, monotonicMs },
    counters: { scan: 0, journal: 0, effect: 0, prompt: 0, alarm: 0 },
    spentMs: 0,
    idleMs: 0,
    stalledSince: null,
    watchFailures: plan.holdWhen.map(() => null),
    journalRate: { entries: 0, windowMs: 0, floodedMs: 0 },
    writes: [],
    hasWritten: false,
    calls: [],
    alarms: [],
    controlGap: null,
    heldByGap: false,
    tripped: null,
    moves: [],
  };
}

/** A new run, Idle. A `TIME` parameter is given in seconds, or as text such as `1m30s`. */
export function createRun(
  plan: Plan,
  parameters: Record<string, unknown>,
  actor: string,
  now: Instant,
): Verdict<Advance> {
  const bound = bindParameters(plan.parameters, parameters);
  if (!bound.ok) return bound;
  const variables = newVariables(plan.program).map((unassigned, slot) => bound.value[slot] ?? unassigned);
  const run = idleRun(plan, variables, now);
  const scan = new Scan(plan, run, { ...run.scannedAt, tags: NO_TAGS });
  const values = parameterValues(plan, run);
  const listed = Object.entries(values).map(([name, value]) => `${name} = ${showValue(value)}`);
  const text = `Created by ${actor}${listed.length > 0 ? ` with ${listed.join(', ')}` : ''}`;
  scan.record(text, { type: 'created', parameters: values, actor });
  return { ok: true, value: scan.result() };
}
