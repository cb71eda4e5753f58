/** Which units a batch needs, now and later. */
import type { Claim, Need, Option } from '../arbitration/index.ts';
import { choicesOf, unitsOfPhase, type Whereabouts } from './choices.ts';
import { elementAt, nextPhase, openPhase } from './elements.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';

/** By place, and by the unit chosen for it: each unit that its phases use, and the last element that does. */
type LastUses = Map<string, Map<string, number>>[];

const cache = new WeakMap<BatchPlan, LastUses>();

function lastUses(plan: BatchPlan): LastUses {
  const known = cache.get(plan);
  if (known) return known;
  const uses = plan.places.map(({ units }) => new Map(units.map((unit) => [unit, new Map<string, number>()])));
  plan.elements.forEach(({ phase }, index) => {
    for (const [chosen, last] of uses[phase?.place ?? -1] ?? []) {
      for (const unit of unitsOfPhase(plan, index, chosen)) last.set(unit, index);
    }
  });
  cache.set(plan, uses);
  return uses;
}

/** For the phases from the element `from` on. */
function needsFrom(plan: BatchPlan, where: Whereabouts, from: number): Need[] {
  const uses = lastUses(plan);
  const used = (place: number, chosen: string): string[] =>
    [...(uses[place]?.get(chosen) ?? [])].flatMap(([unit, last]) => (last >= from ? [unit] : []));
  const unsettled = plan.places.flatMap((_, place) => (where.settled[place] === null ? [place] : []));
  // Acquiring a unit can settle the place of its class, and so bring the needs of that place with it.
  const reach = (units: string[]): string[] => {
    const all = new Set(units);
    for (const unit of all) for (const place of unsettled) for (const more of used(place, unit)) all.add(more);
    return [...all];
  };
  return choicesOf(plan, where).map((choices, place) => choices.map((chosen) => reach(used(place, chosen))));
}

function unmet(needs: Need[], held: readonly string[]): Need[] {
  return needs.filter((need) => need.some((units) => units.some((unit) => !held.includes(unit))));
}

function needsOf(plan: BatchPlan, run: BatchRun): Need[] {
  const leaving = run.state === 'Stopping' || run.state === 'Aborting' || run.state === 'Resetting';
  if (leaving) return [[run.units]];
  if (run.state === 'Idle' || run.endedAt !== null) return [];
  return needsFrom(plan, run, openPhase(plan, run) ? run.phaseElement : run.elements.length);
}

/** Those that it holds and will not need again. */
export function unitsDoneWith(plan: BatchPlan, run: BatchRun): string[] {
  const needed = new Set(needsOf(plan, run).flat(2));
  return run.units.filter((unit) => !needed.has(unit));
}

/** The ways in which its next phase could get its units. */
export function optionsOf(plan: BatchPlan, run: BatchRun): Option[] {
  const index = nextPhase(plan, run);
  if (index === null) return [];
  const place = elementAt(plan, index).phase?.place ?? null;
  return (choicesOf(plan, run)[place ?? -1] ?? []).map((unit) => {
    const take = unitsOfPhase(plan, index, unit).filter((each) => !run.units.includes(each));
    const units = [...run.units, ...take];
    const settled = run.settled.map((chosen, each) => (each === place ? unit : chosen));
    return { unit, take, ahead: unmet(needsFrom(plan, { units, settled }, index), units) };
  });
}

export function claimOf(plan: BatchPlan, run: BatchRun): Omit<Claim, 'id'> {
  return {
    held: run.units,
    ahead: unmet(needsOf(plan, run), run.units),
    ticket: run.request?.ticket ?? null,
    options: run.request && run.state === 'Running' && !run.awaitsAdvance ? optionsOf(plan, run) : [],
  };
}
