/** Which units of a class a batch may still take, given where its lot is and where its transfers lead. */
import { phasePlan } from './elements.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';

export type Whereabouts = Pick<BatchRun, 'units' | 'settled'>;

/** The roles of phases at the place `from` reach into the class of the place `to`. */
interface Link {
  from: number;
  to: number;
  /** By the unit chosen for `from`. A unit that is not here goes with any. */
  reaches: Map<string, string[]>;
}

const cache = new WeakMap<BatchPlan, Link[]>();

/** The phase's own unit, and those that its roles reach into. */
export function unitsOfPhase(plan: BatchPlan, index: number, unit: string | null): string[] {
  return phasePlan(plan, index, unit).equipment?.units ?? [];
}

function linksOf(plan: BatchPlan): Link[] {
  const known = cache.get(plan);
  if (known) return known;
  const links = new Map<string, Link>();
  plan.places.forEach(({ unitClass, units, unfit = [] }, to) => {
    if (unitClass === null) return;
    const members = new Set([...units, ...unfit]);
    plan.elements.forEach(({ phase }, index) => {
      const from = phase?.place ?? -1;
      for (const chosen of plan.places[from]?.units ?? []) {
        const reached = unitsOfPhase(plan, index, chosen).filter((unit) => members.has(unit));
        // A transfer within the class does not say which of its ends the class stands for.
        if (reached.length === 0 || members.has(chosen)) continue;
        const link = links.get(`${from} ${to}`) ?? { from, to, reaches: new Map<string, string[]>() };
        link.reaches.set(chosen, [...new Set([...(link.reaches.get(chosen) ?? []), ...reached])]);
        links.set(`${from} ${to}`, link);
      }
    });
  });
  cache.set(plan, [...links.values()]);
  return [...links.values()];
}

/**
 * By place. The lot is where the batch last put it, so a unit of the class that it holds leaves no choice. Of the rest,
 * only those stay that go together, or a batch could prepare one reactor and then transfer into another.
 */
export function choicesOf(plan: BatchPlan, { units, settled }: Whereabouts): string[][] {
  const choices = plan.places.map((place, index) => {
    const chosen = settled[index] ?? units.findLast((unit) => place.units.includes(unit));
    return chosen === undefined ? place.units : [chosen];
  });
  const narrow = (place: number, fits: (unit: string) => boolean): boolean => {
    const all = choices[place] ?? [];
    const left = all.filter(fits);
    if (left.length === 0 || left.length === all.length) return false;
    choices[place] = left;
    return true;
  };
  const narrowAlong = ({ from, to, reaches }: Link): boolean => {
    const leads = (source: string, target: string): boolean => reaches.get(source)?.includes(target) ?? true;
    return (
      narrow(from, (source) => (choices[to] ?? []).some((target) => leads(source, target))) ||
      narrow(to, (target) => (choices[from] ?? []).some((source) => leads(source, target)))
    );
  };
  const links = linksOf(plan);
  while (links.some(narrowAlong));
  return choices;
}

/** Transfers that can only lead into units which the later phases of that class do not fit. */
export function deadEnds(plan: BatchPlan): string[] {
  return linksOf(plan).flatMap(({ from, to, reaches }) => {
    const [sources, target] = [plan.places[from]?.units ?? [], plan.places[to]];
    const leadsOn = (source: string): boolean =>
      reaches.get(source)?.some((unit) => target?.units.includes(unit)) ?? true;
    if (sources.some(leadsOn)) return [];
    const ends = [...new Set([...reaches.values()].flat())].join(' or ');
    return `The transfer from ${sources.join(' or ')} leads into ${ends}, where the phases of the class "${target?.unitClass}" cannot run.`;
  });
}
