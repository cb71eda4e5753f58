import type { Work } from '../../../engine/scenario/index.ts';

/** Short enough that typing and clicking never wait noticeably. */
const SLICE_MS = 25;

/** Goes on with `work` for one slice of real time. */
export function runSlice<Result>(work: Work<Result>): IteratorResult<void, Result> {
  const untilMs = performance.now() + SLICE_MS;
  for (;;) {
    const step = work.next();
    if (step.done || performance.now() >= untilMs) return step;
  }
}

/** Does `work` while the page stays responsive. Null if `signal` stopped it. */
export async function inSlices<Result>(
  work: Work<Result>,
  signal: AbortSignal,
  afterSlice?: () => void,
): Promise<{ value: Result } | null> {
  while (!signal.aborted) {
    const step = runSlice(work);
    if (step.done) return step;
    afterSlice?.();
    await new Promise((resume) => setTimeout(resume));
  }
  return null;
}
