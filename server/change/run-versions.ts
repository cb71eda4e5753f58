/** A run's creation and every decision are entries of one chain, so their order says what was approved at the time. */
import { Failure } from '../failure.ts';
import type { Pin, RunVersion } from '../protocol/index.ts';
import { fromJson, type Database } from '../store/schema.ts';
import { decisionsOn, keyOf, pinOf, type Decision } from './status.ts';

function approvalOf(version: Pin, own: Decision | undefined, ofRecipe: Decision | undefined): Decision | undefined {
  const status = own?.subject.status;
  // Only an approval has pins. A Work Master may carry another version than the recipe was approved with.
  const pinned = ofRecipe?.subject.pins.find((pin) => keyOf(pin) === keyOf(version));
  if (pinned && pinned.version !== version.version) return undefined;
  if (status === 'approved') return own;
  if (status === 'rejected' || status === 'retired') return undefined;
  return pinned && ofRecipe;
}

/** Of a batch or a lone phase. */
export async function runVersions(db: Database, id: string): Promise<RunVersion[]> {
  const run = await db
    .selectFrom('runs')
    .select(['siteSeq', 'pins', 'template', 'templateVersion', 'unit', 'unitVersion'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!run) throw new Failure('not-found', `There is no batch or lone phase ${id}`);
  const pins: Pin[] = run.pins
    ? fromJson<Pin[]>(run.pins)
    : [
        { kind: 'PhaseTemplate', name: run.template, version: run.templateVersion },
        { kind: 'Unit', name: run.unit, version: run.unitVersion },
      ];
  const standing = await Promise.all(
    pins.map(async (pin) => ({ pin, last: (await decisionsOn(db, pin, run.siteSeq)).at(-1) })),
  );
  const ofRecipe = standing.find(({ pin }) => pin.kind === 'Recipe')?.last;
  return standing.map(({ pin, last }) => {
    const signature = approvalOf(pin, last, ofRecipe)?.signature ?? null;
    return { ...pinOf(pin), approved: signature !== null, signature };
  });
}
