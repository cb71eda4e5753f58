import type { Plan } from './plan.ts';

/** What the operator is told at the start of a phase whose holding chart needs more than the unit has on its own. */
export function edgeNotice({ notEdgeArmable = [], equipment }: Plan): string | undefined {
  if (notEdgeArmable.length === 0 || !equipment) return undefined;
  const fallback = equipment.safeState
    ? "Without the server, the unit's safe-state chart is the fallback."
    : 'Without the server there is no fallback, as the unit has no safe-state chart.';
  return `The holding chart cannot be armed at the edge: ${notEdgeArmable.join('; ')}. A Hold still runs it. ${fallback}`;
}
