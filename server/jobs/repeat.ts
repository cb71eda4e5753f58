import type { Clock } from '../clock.ts';

/** Runs a step that never rejects, now and `restMs` after each end. Gives the way to stop, which waits for the step. */
export function repeat(clock: Clock, restMs: () => number, step: () => Promise<void>): () => Promise<void> {
  let cancelTimer = (): void => {};
  let running: Promise<void>;
  const run = (): void => {
    running = step().then(() => void (cancelTimer = clock.after(restMs(), run)));
  };
  run();
  return async () => {
    cancelTimer();
    await running;
    cancelTimer();
  };
}
