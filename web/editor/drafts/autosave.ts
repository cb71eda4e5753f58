/** When a draft is saved, and when the server is asked what others have done. */
import { useLink } from '../../api/link.ts';
import type { DraftKeeper } from './draft-keeper.ts';

const PAUSE_MS = 500;
/** Also the longest that unbroken typing, or a failed write, waits. */
const ROUND_MS = 5_000;

/** Runs until the function that it returns is called. */
export function autosave(keeper: DraftKeeper): () => void {
  const flush = (): void => void keeper.flush();
  const round = (): void => {
    flush();
    if (!document.hidden) void keeper.look();
  };
  let pause: number | undefined;
  const rounds = window.setInterval(round, ROUND_MS);
  const stopEdits = keeper.editor.subscribe(({ revision }, before) => {
    if (revision === before.revision) return;
    clearTimeout(pause);
    pause = window.setTimeout(flush, PAUSE_MS);
  });
  const stopLink = useLink.subscribe(({ returns }, before) => returns !== before.returns && round());
  const listening = new AbortController();
  const options = { signal: listening.signal };
  for (const type of ['focus', 'online', 'visibilitychange']) window.addEventListener(type, round, options);
  const leave = (event: Event): void => {
    flush();
    const { unsent, shelved } = keeper.standing.getState();
    if (unsent && !shelved) event.preventDefault();
  };
  for (const type of ['beforeunload', 'pagehide']) window.addEventListener(type, leave, options);
  round();

  return () => {
    clearTimeout(pause);
    clearInterval(rounds);
    stopEdits();
    stopLink();
    listening.abort();
    // Fields hand over their last keys as they close, which is after this.
    queueMicrotask(flush);
  };
}
