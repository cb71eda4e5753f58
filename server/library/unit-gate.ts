import type { Unit } from '../../engine/documents/model.ts';
import type { Refusal } from '../../engine/verdict.ts';

/** The units that a plan may use: those with no connection, or else all but the unapproved. */
export type UnitRule = 'simulated' | { unapproved: string[] };

/** `barred` names the units that the plan asked for and the rule kept from it. */
export type Attempt<Value> = { ok: true; value: Value } | (Refusal & { barred?: string[] });

/** Applies a rule during one attempt to plan. */
export class UnitGate {
  readonly #rule: UnitRule;
  readonly #barred = new Set<string>();

  constructor(rule: UnitRule) {
    this.#rule = rule;
  }

  readonly whyUnusable = ({ metadata: { name }, spec }: Unit): string | null => {
    const rule = this.#rule;
    if (rule === 'simulated' ? !spec.connection : !rule.unapproved.includes(name)) return null;
    this.#barred.add(name);
    return rule === 'simulated' ? `Unit ${name} has a connection` : `Unit ${name} is not approved`;
  };

  refused(refusal: Refusal): Attempt<never> {
    return { ...refusal, barred: [...this.#barred] };
  }
}
