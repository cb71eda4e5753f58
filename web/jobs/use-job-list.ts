import { useTopic } from '../api/live.ts';
import { useList, type List } from '../api/use-list.ts';

/** A list below `/jobs` that follows every change. An empty filter is left out. */
export function useJobList<Item>(name: string, filters: Record<string, string>): List<Item> {
  const query = new URLSearchParams(Object.entries({ ...filters, limit: '50' }).filter(([, value]) => value !== ''));
  return useList(`/jobs/${name}?${query.toString()}`, String(useTopic('jobs')?.revision));
}
