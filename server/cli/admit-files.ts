import { getHeapStatistics } from 'node:v8';
import { admit, type Admission } from '../../engine/admission/index.ts';

/** Less than this fits in any heap, and is checked sooner than a thread starts. */
const SMALL_CHARACTERS = 200_000;

/** Large files are checked in a thread, because running out of memory there is an error and not the end of the process. */
export async function admitFiles(files: { file: string; text: string }[]): Promise<Admission> {
  if (files.reduce((sum, { text }) => sum + text.length, 0) < SMALL_CHARACTERS) return admit(files);
  const { ranOutOfMemory, startWorkers } = await import('../workers.ts');
  const thread = startWorkers('cli/admit-worker', { minThreads: 0, maxThreads: 1 });
  try {
    return (await thread.run(files)) as Admission;
  } catch (error) {
    if (!ranOutOfMemory(error)) throw error;
    const { file } = files.reduce((largest, each) => (each.text.length > largest.text.length ? each : largest));
    const heapMb = Math.round(getHeapStatistics().heap_size_limit / 2 ** 20);
    const message = `Checking needs more memory than the limit of ${heapMb} MB for Node's heap`;
    const hint = 'Check fewer files at once, or raise --max-old-space-size in NODE_OPTIONS.';
    const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1, document: null, path: [] };
    return { problems: [{ code: 'limit-exceeded', severity: 'error', message, hint, ...place }], documents: [] };
  } finally {
    await thread.destroy();
  }
}
