/** Acquiring and releasing units. The arbiter decides, and the batch keeps the record. */
import type { Ruling } from '../arbitration/index.ts';
import { elementAt, nextPhase } from './elements.ts';
import { claimOf, optionsOf, unitsDoneWith } from './itinerary.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';
import type { BatchScan } from './scan.ts';
import type { BatchStatus } from './status-types.ts';

export function acquire(scan: BatchScan, units: readonly string[]): void {
  const acquired = units.filter((unit) => !scan.run.units.includes(unit));
  if (acquired.length === 0) return;
  scan.run.units = [...scan.run.units, ...acquired];
  scan.record(`Acquired ${acquired.join(' and ')}`, { type: 'units', acquired, released: [] });
}

export function releaseUnits(scan: BatchScan): void {
  const { plan, run } = scan;
  const released = run.units.length > 0 ? unitsDoneWith(plan, run) : [];
  if (released.length === 0) return;
  run.units = run.units.filter((unit) => !released.includes(unit));
  scan.record(`Released ${released.join(' and ')}`, { type: 'units', acquired: [], released });
}

export function queuedFor(plan: BatchPlan, run: BatchRun): BatchStatus['queued'] {
  const index = nextPhase(plan, run);
  if (!run.request || index === null) return null;
  const options = optionsOf(plan, run);
  const place = plan.places[elementAt(plan, index).phase?.place ?? -1];
  const { since } = run.request;
  return options.length > 1
    ? { units: options.map(({ unit }) => unit), unitClass: place?.unitClass ?? null, since }
    : { units: options.flatMap(({ take }) => take), unitClass: null, since };
}

export function describeWait({ units, unitClass }: NonNullable<BatchStatus['queued']>): string {
  return `Waiting for ${unitClass === null ? units.join(' and ') : `a unit of the class ${unitClass}`}`;
}

export function applyRuling(scan: BatchScan, ruling: Ruling): void {
  const { plan, run } = scan;
  const queued = queuedFor(plan, run);
  if (!run.request || !queued) return;
  if (ruling.kind === 'queued') {
    run.request.ticket = ruling.ticket;
    return scan.record(describeWait(queued), { type: 'queued', units: queued.units });
  }
  const option = claimOf(plan, run).options.find(({ unit }) => unit === ruling.unit);
  const place = elementAt(plan, nextPhase(plan, run) ?? 0).phase?.place ?? null;
  if (!option || place === null) return;
  run.request = null;
  run.settled[place] = option.unit;
  acquire(scan, option.take);
}
