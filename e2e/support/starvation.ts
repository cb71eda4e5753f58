/** How long processes were ready to run and got no processor. A time that is judged must not count that against them. */
import { readdirSync, readFileSync } from 'node:fs';

/** Linux keeps this for each thread, as the second figure in `schedstat`. Elsewhere nothing is allowed for. */
function waitsMs(pids: number[]): Map<string, number> {
  if (process.platform !== 'linux') return new Map();
  const files = pids.flatMap((pid) =>
    readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}/schedstat`),
  );
  return new Map(files.map((file) => [file, Number(readFileSync(file, 'utf8').split(' ')[1]) / 1e6]));
}

/** The returned function gives the time since it was last called, summed over the processes' threads. */
export function watchStarvation(...pids: number[]): () => number {
  let last = waitsMs(pids);
  return () => {
    const before = last;
    last = waitsMs(pids);
    return [...last].reduce((sum, [thread, ms]) => sum + ms - (before.get(thread) ?? 0), 0);
  };
}
