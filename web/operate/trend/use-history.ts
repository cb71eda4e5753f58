import { useCallback, useEffect, useRef } from 'react';
import type { Page, TagPoint, TagSeries } from '../../../server/protocol/index.ts';
import { get } from '../../api/client.ts';
import { useResource, type Resource } from '../../api/use-resource.ts';
import type { Period } from './timeline.ts';

/** About the width of a trend. A long one is fetched again only when it has moved by a pixel. */
const PIXELS = 1_000;
const QUICKEST_MS = 1_000;

export interface Recording extends Period {
  points: Map<string, TagPoint[]>;
}

/** What was fetched comes with its own period, so that a line is never drawn on past what is known. */
export function useHistory(addresses: readonly string[], period: Period, moving: boolean): Resource<Recording> {
  const wanted = useRef(period);
  useEffect(() => {
    wanted.current = period;
  });
  const load = useCallback(async (path: string): Promise<Recording> => {
    const { fromMs, toMs } = wanted.current;
    const { items } = await get<Page<TagSeries>>(`${path}&from=${fromMs}&to=${toMs}`);
    return { fromMs, toMs, points: new Map(items.map(({ address, points }) => [address, points])) };
  }, []);
  const pixelMs = 2 ** Math.floor(Math.log2((period.toMs - period.fromMs) / PIXELS));
  const grainMs = moving ? Math.max(QUICKEST_MS, pixelMs) : 1;
  const revision = [grainMs, Math.floor(period.fromMs / grainMs), Math.floor(period.toMs / grainMs)].join();
  const query = new URLSearchParams(addresses.map((address) => ['tag', address]));
  return useResource(addresses.length > 0 ? `/history?${query.toString()}` : null, revision, load);
}
