import { z } from 'zod';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure } from '../../failure.ts';
import type { TagSeries } from '../../protocol/index.ts';
import { wholeList } from '../../records/page.ts';
import { describing, page } from '../answers.ts';
import { id } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';

const DEFAULT_SPAN_MS = 3_600_000;

const series = describing<TagSeries>()(
  z.object({ address: z.string(), points: z.array(z.tuple([z.number(), z.number().nullable()])) }),
);

const instant = z.union(
  [
    z.iso.datetime({ offset: true }).transform(Date.parse),
    z
      .string()
      .regex(/^\d{1,15}$/)
      .transform(Number),
  ],
  'must be a time with its zone, such as 2026-03-01T08:00:00Z, or milliseconds since 1970',
);

export const HISTORY_ROUTES: Route[] = [
  route(
    {
      method: 'get',
      path: '/history',
      summary: 'Stored values of tags; by default, of the last hour',
      permission: 'read',
      query: z.object({
        tag: z.union([id, z.array(id)], 'must be the address of a tag, as unit/module.TAG'),
        from: instant.optional(),
        to: instant.optional(),
      }),
      answer: page(series),
    },
    async ({ site: { history, clock }, query }) => {
      const { to: toMs = clock.now().wallMs, from: fromMs = toMs - DEFAULT_SPAN_MS } = query;
      const addresses = [query.tag].flat();
      if (addresses.length > LIMITS.tagsPerTrend) {
        throw new Failure('limit-exceeded', `That is over the limit of ${LIMITS.tagsPerTrend} tags at once`);
      }
      if (fromMs > toMs) throw new Failure('invalid-request', 'from must not be later than to');
      return ok(wholeList(await history.read(addresses, { fromMs, toMs })));
    },
  ),
];
