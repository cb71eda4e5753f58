/** What a run that is not in memory looks like. */
import { sealOf } from '../review/seal.ts';
import type { Plans } from './plans.ts';
import { notFound, type Target } from './targets.ts';
import type { HostParts } from './tenure.ts';

export async function storedView<View>(
  { store, plant }: HostParts,
  plans: Plans,
  target: Target<View>,
): Promise<View & { journalSeq: number }> {
  // One query, so that a commit cannot come between a run and its pages.
  const rows = await store.reads
    .selectFrom('runs')
    .leftJoin('runPages', 'runId', 'id')
    .selectAll('runs')
    .select('json as pageJson')
    .where('id', '=', target.run)
    .orderBy('runPages.page')
    .execute();
  const [row] = rows;
  if (!row) throw notFound(target);
  const saved = { json: row.run, pages: rows.flatMap(({ pageJson }) => pageJson ?? []) };
  const execution = (await plans.fetch(row))().restore(saved, []);
  // The stored message is the engine's own, unless the host had to stop scanning the run and says why there.
  const fault = row.message === execution.headline(plant).message ? undefined : row.message;
  const seal = await sealOf(store.reads, row.id);
  return { ...target.view({ origin: row, execution, plant, waits: [], fault, seal }), journalSeq: row.journalSeq };
}
