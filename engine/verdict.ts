export type RefusalCode =
  /** The state table, the mode or the position does not allow it. */
  | 'state-refuses'
  /** A `holdWhen` condition is true or unreadable. */
  | 'hold-condition'
  | 'signature-required'
  /** A service call's outcome is unknown, and the Restart does not say what to do about it. */
  | 'resolution-required'
  /** The prompt is answered or withdrawn, or the result is not awaited. */
  | 'not-open'
  /** Out of bounds, of another type or in another unit. */
  | 'invalid-value'
  /** A role, tag, type or parameter does not fit. */
  | 'mismatch'
  /** The edit would not make sense on this document. */
  | 'invalid-edit';

export interface Refusal {
  ok: false;
  code: RefusalCode;
  message: string;
  /** One line for each cause, where there are several. `message` holds them all too. */
  details?: string[];
}

/** A refusal is a value that a screen can show. Only a bug throws. */
export type Verdict<T = void> = { ok: true; value: T } | Refusal;

export const ACCEPTED: Verdict = { ok: true, value: undefined };

export function refuse(code: RefusalCode, message: string): Refusal {
  return { ok: false, code, message };
}
