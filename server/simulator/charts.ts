/** Makes up phase templates, and beside each step says in plain data what its author expects of it. */
import {
  API_VERSION,
  type Chart,
  type ChartDivergence,
  type ChartStep,
  type ChartTransition,
  type PhaseSpec,
  type PhaseTemplate,
} from '../../engine/documents/model.ts';
import type { Random } from './random.ts';

/** One statement of an action that leaves a journal entry. No two have the same label. */
export interface Mark {
  type: 'message' | 'prompt' | 'await-result' | 'call' | 'command';
  label: string;
  /** What the action waits for between the mark before and this one. */
  waitMs: number;
  /** The values that it writes meanwhile. No two statements write the same. */
  writes: number[];
  /** It is a message that ends in `=` and the value which the prompt or result with this label was given. */
  echoes?: string;
}

export interface StepScript {
  marks: Mark[];
  /** The steps that follow once its action has ended and it has lasted `dwellMs`. An interlock's is not among them. */
  next: string[];
  dwellMs: number;
  /** Its author has asked for unscanned time to count. */
  countsGaps: boolean;
  inActionChart: boolean;
  /** It may be left before its action has ended. */
  background?: boolean;
  /** What entering it shows to have happened. */
  shows?: 'simultaneous' | 'selective' | 'interlock';
}

/** By step. No name is used twice in a seed. */
export type Scripts = Map<string, StepScript>;

const GREATEST_ANSWER = 1_000_000;

const STATEMENTS = ['write', 'write', 'message', 'wait', 'loop', 'call', 'prompt', 'result'] as const;
const UNATTENDED = ['write', 'write', 'write', 'message', 'wait', 'call'] as const;
const VERDICTS = ['Hold', 'Hold', 'Extend', 'Extend', 'Extend', 'Count', 'Fail'] as const;
const SIDE_CHARTS = ['holdingChart', 'restartingChart', 'stoppingChart', 'abortingChart', 'resettingChart'] as const;

type Draft = Required<Omit<Chart, 'initialStep'>> & { inActionChart: boolean };

/** Every template has the one role `io`, with the outputs `A` and `B`, and a `PV` that rises from 0 to 1 again and again. */
export class ChartAuthor {
  readonly scripts: Scripts = new Map();
  readonly #random: Random;
  #names = 0;
  #unit = '';

  constructor(random: Random) {
    this.#random = random;
  }

  template(name: string, unit: string): PhaseTemplate {
    const random = this.#random;
    this.#unit = unit;
    const spec: PhaseSpec = { timeoutSeconds: 86_400, cmRoles: ['io'], actionChart: this.#chart(true) };
    for (const chart of SIDE_CHARTS) if (random.chance(0.5)) spec[chart] = this.#chart(false);
    if (random.chance(0.1)) spec.holdWhen = [{ conditionST: "READ('io.PV') > 0.95", reason: 'Too high' }];
    return { apiVersion: API_VERSION, kind: 'PhaseTemplate', metadata: { name }, spec };
  }

  #chart(inActionChart: boolean): Chart {
    const random = this.#random;
    const draft: Draft = { steps: [], transitions: [], divergences: [], inActionChart };
    const initialStep = this.#step(draft);
    let last = initialStep;
    for (let left = inActionChart ? random.between(1, 3) : random.between(0, 1); left > 0; left--) {
      const shape = inActionChart ? random.pick(['line', 'Simultaneous', 'Selective', 'interlock'] as const) : 'line';
      const to = this.#step(draft);
      if (shape === 'line' || shape === 'interlock') draft.transitions.push(this.#transition(draft, last, to));
      else draft.divergences.push(this.#divergence(draft, shape, last, to));
      if (shape === 'interlock') this.#interlock(draft, last, to);
      last = to;
    }
    return { initialStep, steps: draft.steps, transitions: draft.transitions, divergences: draft.divergences };
  }

  #step(draft: Draft, shows?: StepScript['shows']): string {
    const random = this.#random;
    const { inActionChart } = draft;
    const { actionST, marks } = this.#action(inActionChart);
    const step: ChartStep = { name: `s${++this.#names}`, actionST, onControlGap: random.pick(VERDICTS) };
    if (inActionChart) Object.assign(step, { pausePoint: random.chance(0.6), verifyPrompts: random.chance(0.2) });
    draft.steps.push(step);
    const countsGaps = step.onControlGap === 'Count';
    this.scripts.set(step.name, { marks, next: [], dwellMs: 0, countsGaps, inActionChart, shows });
    return step.name;
  }

  /** Gives the condition on which `from` is left. */
  #leave({ steps, inActionChart }: Draft, from: string, next: string[]): string {
    const random = this.#random;
    const dwellMs = random.chance(0.6) ? 100 * random.between(2, inActionChart ? 40 : 10) : 0;
    Object.assign(this.scripts.get(from) ?? {}, { next, dwellMs });
    const step = steps.find(({ name }) => name === from);
    if (step && dwellMs > 0 && random.chance(0.15)) step.continuous = true;
    return dwellMs > 0 ? `${from}.T >= T#${dwellMs}ms` : 'TRUE';
  }

  #transition(draft: Draft, from: string, to: string): ChartTransition {
    return { from, to, conditionST: this.#leave(draft, from, [to]) };
  }

  #divergence(draft: Draft, type: ChartDivergence['type'], from: string, convergeAt: string): ChartDivergence {
    const name = `d${++this.#names}`;
    const shows = type === 'Simultaneous' ? 'simultaneous' : 'selective';
    const firsts = this.#random.times(2, 3, () => this.#step(draft, shows));
    for (const first of firsts) draft.transitions.push(this.#transition(draft, first, convergeAt));
    const conditionST = this.#leave(draft, from, firsts);
    if (type === 'Simultaneous')
      return { name, type, from, convergeAt, conditionST, branches: firsts.map((to) => ({ to })) };
    const branches = firsts.map((to, priority) => ({
      to,
      priority,
      conditionST: `${conditionST} AND READ('io.PV') < ${(priority + 1) / firsts.length + 0.01}`,
    }));
    return { name, type, from, convergeAt, branches };
  }

  #interlock(draft: Draft, from: string, rejoin: string): void {
    const watched = draft.steps.find(({ name }) => name === from);
    if (watched && this.#random.chance(0.5)) {
      watched.waitForAction = false;
      Object.assign(this.scripts.get(from) ?? {}, { background: true });
    }
    const to = this.#step(draft, 'interlock');
    const trip = { from, to, conditionST: "READ('io.PV') > 0.7", interlock: true, priority: -1 };
    draft.transitions.push(trip, this.#transition(draft, to, rejoin));
  }

  #action(attended: boolean): { actionST: string; marks: Mark[] } {
    const random = this.#random;
    const lines: string[] = [];
    const marks: Mark[] = [];
    let since = { waitMs: 0, writes: [] as number[] };
    const mark = (type: Mark['type'], label: string, echoes?: string): void => {
      marks.push({ type, label, echoes, ...since });
      since = { waitMs: 0, writes: [] };
    };
    const statements = random.times(1, attended ? 4 : 2, () => random.pick(attended ? STATEMENTS : UNATTENDED));
    const holds = attended && random.chance(0.05) ? (['hold'] as const) : [];
    for (const statement of [...statements, ...holds, 'message' as const]) {
      const number = ++this.#names;
      const label = `${statement}${number}`;
      if (statement === 'write') {
        lines.push(`WRITE('io.${random.pick(['A', 'B'])}', ${number});`);
        since.writes.push(number);
      } else if (statement === 'wait') {
        const ms = 100 * random.between(1, attended ? 25 : 5);
        lines.push(`WAIT(T#${ms}ms);`);
        since.waitMs += ms;
      } else if (statement === 'message') {
        lines.push(`MESSAGE('${label}');`);
        mark('message', label);
      } else if (statement === 'hold') {
        lines.push(`COMMAND('Hold', '${label}');`);
        mark('command', label);
      } else if (statement === 'call') {
        lines.push(`CALL_SERVICE('${this.#unit}', '${label}');`);
        mark('call', label);
      } else if (statement === 'loop') {
        const round = `WRITE('io.A', ${number * 1_000} + i${number}); MESSAGE(CONCAT('${label}.', i${number}));`;
        lines.push(`FOR i${number} := 1 TO 3 DO ${round} END_FOR;`);
        for (const index of [1, 2, 3]) {
          since.writes.push(number * 1_000 + index);
          mark('message', `${label}.${index}`);
        }
      } else {
        const builtin = statement === 'prompt' ? 'PROMPT_VALUE' : 'AWAIT_RESULT';
        lines.push(`v${number} := ${builtin}('${label}', 0, ${GREATEST_ANSWER});`);
        lines.push(`MESSAGE(CONCAT('got${number}=', v${number}));`);
        mark(statement === 'prompt' ? 'prompt' : 'await-result', label);
        mark('message', `got${number}`, label);
      }
    }
    return { actionST: lines.join(' '), marks };
  }
}
