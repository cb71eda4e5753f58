/** Why a step is waiting, for a person who watches it. */

/** One of the parts that AND and OR join in a condition. */
export interface TermReading {
  text: string;
  /** Null when it cannot be evaluated, and then `failure` says why. */
  holds: boolean | null;
  failure?: string;
  /** The tags, variables and clocks in it, each as it is written and as it reads now. */
  values: { text: string; value: string }[];
}

export interface GuardReading {
  /** As a `force` request names it. */
  to: string;
  interlock: boolean;
  condition: string;
  holds: boolean | null;
  terms: TermReading[];
}

/** What a step's time is measured against. Time spent waiting for the operator's word is not spent. */
export interface StepBound {
  /** Its `timeoutSeconds`, its `holdAfterSeconds`, or the phase budget. */
  kind: 'timeout' | 'hold' | 'budget';
  seconds: number;
  spentSeconds: number;
}

export interface StepExplanation {
  step: string;
  /** In the order in which they are tried. */
  guards: GuardReading[];
  /** False while they wait for its action or sub-chart to end. */
  guardsTried: boolean;
  /** When it began to wait for what it waits for now. Null in a run that was stored before this was kept. */
  since: string | null;
  /** The one that falls due next. */
  bound: StepBound;
  /** Where a `move` request can take it. Empty outside Held and Manual. */
  moves: string[];
  /** Where it was forced or moved while Held, and will go after the Restart. */
  movingTo: string | null;
}
