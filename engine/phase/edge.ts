import type { Plan } from './plan.ts';

/** What the operator is told at the start of a phase that the unit cannot hold on its own as its author meant. */
export function edgeNotice({ notEdgeArmable = [], equipment, charts }: Plan): string | undefined {
  if (equipment?.real === 'edge' && !charts.holdingChart && !equipment.safeState) {
    return 'Nothing is armed at the edge: the phase has no holding chart, and the unit has no safe-state chart. Without the server, the equipment stays as it is.';
  }
  if (notEdgeArmable.length === 0 || !equipment) return undefined;
  const fallback = equipment.safeState
    ? "Without the server, the unit's safe-state chart is the fallback."
    : 'Without the server there is no fallback, as the unit has no safe-state chart.';
  return `The holding chart cannot be armed at the edge: ${notEdgeArmable.join('; ')}. A Hold still runs it. ${fallback}`;
}
