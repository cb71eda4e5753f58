/** Reads tag history back. */
import { sql } from 'kysely';
import { LIMITS } from '../../engine/limits.ts';
import type { TagPoint } from '../protocol/index.ts';
import type { Database, RecordedSpan } from '../store/schema.ts';
import { POINTS_PER_OUTLINE, thin } from './thinning.ts';

export interface Period {
  fromMs: number;
  toMs: number;
}

function pointsOf(db: Database, address: string) {
  return db.selectFrom('tagPoints').where('address', '=', address);
}

export async function wasRecorded(db: Database, address: string): Promise<boolean> {
  return (await pointsOf(db, address).select('wallMs').limit(1).execute()).length > 0;
}

/** The database does the thinning, so that a month of points never has to reach the thread that scans. */
async function outlines(db: Database, address: string, { fromMs, toMs }: Period): Promise<TagPoint[]> {
  const sliceMs = ((toMs - fromMs + 1) * POINTS_PER_OUTLINE) / LIMITS.pointsPerTrend;
  const slices = pointsOf(db, address)
    .where('wallMs', '>', fromMs)
    .where('wallMs', '<=', toMs)
    .select(({ fn }) => [
      sql`floor(("wallMs" - ${fromMs}) / ${sliceMs})`.as('slice'),
      fn.min('wallMs').as('firstMs'),
      fn.max('wallMs').as('lastMs'),
      fn.min<number | null>('value').as('low'),
      fn.max<number | null>('value').as('high'),
      fn.countAll<number>().filterWhere('value', 'is', null).as('holes'),
    ])
    .groupBy('slice');
  const rows = await db
    .selectFrom(slices.as('slices'))
    .innerJoin('tagPoints', (join) => join.on('address', '=', address).onRef('wallMs', '=', 'lastMs'))
    .select(['firstMs', 'lastMs', 'low', 'high', 'holes', 'value'])
    .execute();
  // Where in its slice a peak lay is not known, and is less than a screen can show.
  return rows.flatMap(({ firstMs, lastMs, low, high, holes, value }) => {
    const earlier = [...new Set([low, high, ...(holes > 0 ? [null] : [])])].filter((other) => other !== value);
    const spaced = earlier.map((other, n): TagPoint => [firstMs + Math.floor(((lastMs - firstMs) * n) / 3), other]);
    return [...spaced, [lastMs, value] satisfies TagPoint];
  });
}

/** The points within the period, and the one before it. */
export async function storedPoints(db: Database, address: string, period: Period): Promise<TagPoint[]> {
  const points = pointsOf(db, address).select(['wallMs', 'value']);
  const before = await points.where('wallMs', '<=', period.fromMs).orderBy('wallMs', 'desc').limit(1).execute();
  const within = await points
    .where('wallMs', '>', period.fromMs)
    .where('wallMs', '<=', period.toMs)
    .limit(LIMITS.pointsPerTrend + 1)
    .execute();
  const tooMany = within.length > LIMITS.pointsPerTrend;
  const exact = [...before, ...(tooMany ? [] : within)].map(({ wallMs, value }): TagPoint => [wallMs, value]);
  return tooMany ? [...exact, ...(await outlines(db, address, period))] : exact;
}

/** The spans that end within the period or later, and the last that ended before it. */
export async function storedSpans(db: Database, { fromMs, toMs }: Period): Promise<RecordedSpan[]> {
  const spans = db.selectFrom('recordedSpans').selectAll();
  return [
    ...(await spans.where('toMs', '<', fromMs).orderBy('toMs', 'desc').limit(1).execute()),
    ...(await spans.where('toMs', '>=', fromMs).where('fromMs', '<=', toMs).execute()),
  ];
}

/** A null point wherever recording stopped. Spans overlap only where the clock was set back. */
export function holesAfter(spans: readonly RecordedSpan[]): TagPoint[] {
  const ordered = spans.toSorted((one, other) => one.fromMs - other.fromMs);
  const holes: TagPoint[] = [];
  let reachedMs = -Infinity;
  for (const [index, { toMs }] of ordered.entries()) {
    reachedMs = Math.max(reachedMs, toMs);
    if (reachedMs + 1 < (ordered[index + 1]?.fromMs ?? Infinity)) holes.push([reachedMs + 1, null]);
  }
  return holes;
}

/** Puts points in order, begins them at the start of the period, and keeps them within the limit. */
export function seriesOver({ fromMs, toMs }: Period, points: readonly TagPoint[]): TagPoint[] {
  const ordered = [...new Map(points)].sort(([oneMs], [otherMs]) => oneMs - otherMs);
  const standing = ordered.findLast(([wallMs]) => wallMs <= fromMs)?.[1] ?? null;
  const within = ordered.filter(([wallMs]) => wallMs > fromMs && wallMs <= toMs);
  return thin([[fromMs, standing], ...within], LIMITS.pointsPerTrend);
}
