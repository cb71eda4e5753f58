/** What a run that is not in memory looks like. */
import { catchUp } from '../../engine/phase/index.ts';
import type { UnitWait } from '../protocol/index.ts';
import { sealOf } from '../review/seal.ts';
import type { Headline } from './execution.ts';
import type { HostParts } from './parts.ts';
import type { Plans } from './plans.ts';
import { notFound, type Target } from './targets.ts';

export async function storedView<View>(
  { store, plant }: HostParts,
  plans: Plans,
  target: Target<View>,
  waitsOf: (headline: Headline) => UnitWait[],
): Promise<View & { journalSeq: number }> {
  // One query, so that a commit cannot come between a run and its pages.
  const rows = await store.reads
    .selectFrom('runs')
    .leftJoin('runPages', 'runId', 'runs.id')
    .leftJoin('stamps', 'stamps.id', 'stamp')
    .selectAll('runs')
    .select(['json as pageJson', 'wallMs', 'monotonicMs'])
    .where('runs.id', '=', target.run)
    .orderBy('runPages.page')
    .execute();
  const [row] = rows;
  if (!row) throw notFound(target);
  const saved = { json: row.run, pages: rows.flatMap(({ pageJson }) => pageJson ?? []) };
  const execution = (await plans.fetch(row))().restore(saved, []);
  // The stored message is the engine's own, unless the host had to stop scanning the run and says why there.
  const headline = execution.headline(plant);
  const fault = row.message === headline.message ? undefined : row.message;
  const [phase, { wallMs, monotonicMs }] = [execution.currentPhase(), row];
  if (phase?.run && wallMs !== null && monotonicMs !== null)
    catchUp(phase.plan, phase.run, { wallMs, monotonicMs }, plant);
  const seal = await sealOf(store.reads, row.id);
  return {
    ...target.view({ origin: row, execution, plant, waits: waitsOf(headline), fault, seal }),
    journalSeq: row.journalSeq,
  };
}
