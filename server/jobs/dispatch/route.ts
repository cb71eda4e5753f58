import type { JobOrder } from '../../../engine/jobs/index.ts';

/** All of an order that decides what runs, and where. */
export interface Route {
  workMaster: string | null;
  equipment: string[];
}

export function routeOf({ workMasters = [], equipment = [] }: JobOrder): Route {
  return { workMaster: workMasters[0]?.id ?? null, equipment: equipment.map(({ id }) => id) };
}
