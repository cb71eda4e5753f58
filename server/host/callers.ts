/** How somebody who asks something of a run is answered: with the commit that records it, and never before. */
import type { Verdict } from '../../engine/verdict.ts';
import type { Failure } from '../failure.ts';
import type { ReceiptRow } from '../store/schema.ts';

/** What a request came to. The view is of the commit that recorded it. */
export interface Outcome<View> {
  verdict: Verdict;
  view: View;
}

/** Lets the answer to a request be stored in the same commit as the request. */
export type ReceiptMaker<View> = (outcome: Outcome<View>) => ReceiptRow | undefined;

/** A receipt that is yet to get its answer. Unlike a function, it can go to another node. */
export type ReceiptStub = Omit<ReceiptRow, 'status' | 'body'>;

/** The status of a receipt whose body is an `Outcome`, and not yet an HTTP answer. */
export const OUTCOME = 0;

export function keepingOutcome(stub: ReceiptStub | undefined): ReceiptMaker<unknown> | undefined {
  return stub && ((outcome) => ({ ...stub, status: OUTCOME, body: JSON.stringify(outcome) }));
}

export interface Caller {
  /** Called while the commit is gathered, so that the caller's own rows go into it. `resolve` follows once it is durable. */
  prepare(): { receipt?: ReceiptRow; resolve: () => void };
  reject(failure: Failure): void;
}

/** `veto` is the host's own refusal. */
export type CallerFor = (verdict: Verdict, veto?: Failure) => Caller;

export function awaitOutcome<View>(
  submit: (callerFor: CallerFor) => void,
  view: () => View,
  receipt?: ReceiptMaker<View>,
): Promise<Outcome<View>> {
  return new Promise((resolve, reject) => {
    submit((verdict, veto) => ({
      reject,
      prepare() {
        // A veto gets no receipt, so that the same request is judged anew once the unit is free.
        if (veto) return { resolve: () => reject(veto) };
        const outcome = { verdict, view: view() };
        return { receipt: receipt?.(outcome), resolve: () => resolve(outcome) };
      },
    }));
  });
}
