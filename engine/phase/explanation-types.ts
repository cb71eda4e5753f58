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

export interface StepExplanation {
  step: string;
  /** In the order in which they are tried. */
  guards: GuardReading[];
}
