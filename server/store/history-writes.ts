/** Tag history. Runs' commits wait behind these transactions, so their callers keep each one small. */
import { LIMITS } from '../../engine/limits.ts';
import type { Database, RecordedSpan, TagPointRow } from './schema.ts';

/** Two points of a tag share a time only after the clock was set back, and then the first stays. */
export async function addTagPoints(db: Database, all: TagPointRow[], span: RecordedSpan): Promise<void> {
  const points = all.filter(({ address }) => Buffer.byteLength(address) <= LIMITS.recordedAddressBytes);
  if (points.length > 0) {
    await db
      .insertInto('tagPoints')
      .values(points)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await db
    .insertInto('recordedSpans')
    .values(span)
    .onConflict((conflict) => conflict.column('fromMs').doUpdateSet({ toMs: span.toMs }))
    .execute();
}

/** Removes the oldest points, up to `most`. True when nothing from before `beforeMs` is left. */
export async function expireTagPoints(db: Database, beforeMs: number, most: number): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('tagPoints')
    .where((row) =>
      row(
        row.refTuple('address', 'wallMs'),
        'in',
        row
          .selectFrom('tagPoints')
          .select(['address', 'wallMs'])
          .where('wallMs', '<', beforeMs)
          .orderBy('wallMs')
          .limit(most)
          .$asTuple('address', 'wallMs'),
      ),
    )
    .executeTakeFirst();
  if (numDeletedRows === BigInt(most)) return false;
  await db.deleteFrom('recordedSpans').where('toMs', '<', beforeMs).execute();
  return true;
}
