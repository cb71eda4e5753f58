/** Which units a phase could run on. */
import { planPhase } from '../admission/plan-phase.ts';
import type { PhaseTemplate, Unit } from '../documents/model.ts';
import { listOf, quote } from '../documents/spelling.ts';

export interface UnitFit {
  unit: string;
  /** Empty where the phase fits. */
  lacks: string[];
}

function lacksOf(phase: PhaseTemplate, unit: Unit, units: readonly Unit[], admitted: boolean): string[] {
  const missing = (phase.spec.cmRoles ?? []).filter((role) => !Object.hasOwn(unit.spec.cmRoles ?? {}, role));
  if (missing.length > 0) return [`It has no role ${listOf(missing.map(quote), 'or')}`];
  if (!admitted) return [];
  const plan = planPhase(phase, { unit, units });
  return plan.ok ? [] : (plan.details ?? [plan.message]);
}

/** Those that fit come first. Tags and types can be compared only once the phase is `admitted`; until then, roles are. */
export function unitFits(phase: PhaseTemplate, units: readonly Unit[], admitted: boolean): UnitFit[] {
  return units
    .map((unit) => ({ unit: unit.metadata.name, lacks: lacksOf(phase, unit, units, admitted) }))
    .toSorted((a, b) => Math.sign(a.lacks.length) - Math.sign(b.lacks.length));
}

/** The roles that units offer and the phase has not declared, first those of the units that have all its others. */
export function suggestedRoles({ spec: { cmRoles = [] } }: PhaseTemplate, units: readonly Unit[]): string[] {
  const offers = units.map(({ spec }) => Object.keys(spec.cmRoles ?? {}));
  const fitting = offers.filter((offer) => cmRoles.every((role) => offer.includes(role)));
  return [...new Set([...fitting, ...offers].flat())].filter((role) => !cmRoles.includes(role));
}
