/** Where a unit's tags and MTP variables are on its server. */
import type { ScalarType, UnitService } from '../../../engine/documents/model.ts';
import { mtpStateAddress, mtpStateReading, mtpVariables } from '../../../engine/mtp/index.ts';
import type { TagReading } from '../../../engine/phase/io.ts';
import type { UnitPlan } from '../../../engine/simulation/plan.ts';
import { readingOf } from './values.ts';
import type { Point, Sample } from './wire.ts';

export interface TypedPoint {
  point: Point;
  type: ScalarType;
}

/** What the image has an entry for. */
export interface Watched extends TypedPoint {
  address: string;
  readingOf(sample: Sample): TagReading;
}

export function mtpPoints(service: UnitService): Map<string, TypedPoint> {
  const points = new Map<string, TypedPoint>();
  for (const { name, browsePath, nodeId, type } of mtpVariables(service)) {
    if (nodeId) points.set(name, { type, point: { nodeId } });
    else if (service.objectId) points.set(name, { type, point: { nodeId: service.objectId, below: browsePath } });
  }
  return points;
}

export function watchedIn({ name, tags, offers }: UnitPlan): Watched[] {
  const values = tags.flatMap(({ address, type, nodeId }): Watched[] =>
    nodeId ? [{ address, type, point: { nodeId }, readingOf: (sample) => readingOf(sample, type) }] : [],
  );
  const states = offers.flatMap((service): Watched[] => {
    const state = service.mtp && mtpPoints(service).get('StateCur');
    const address = mtpStateAddress(name, service.name);
    return state ? [{ ...state, address, readingOf: (sample) => mtpStateReading(readingOf(sample, state.type)) }] : [];
  });
  return [...values, ...states];
}
