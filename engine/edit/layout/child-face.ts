/** What stands beside a step above the phase, where a phase's step has its action. */
import { childNamedBy, KINDS_BELOW, type ChartLevel } from '../../documents/levels.ts';
import type { ChartStep } from '../../documents/model.ts';
import { showValue } from '../../documents/scalar.ts';
import { KIND_WORDS } from '../kinds.ts';
import type { ChildCard } from './shapes.ts';

const BINDING_ROWS = 3;

/** A step above the phase: the level of its chart, and its place in the order that runs, from 1. */
export interface Standing {
  level: ChartLevel;
  order: number;
}

export function placeOf({ unit, unitClass }: ChartStep): string | null {
  return unit ?? (unitClass === undefined ? null : `any ${unitClass}`);
}

export function childCard(step: ChartStep, { level, order }: Standing): Omit<ChildCard, 'box'> {
  const template = childNamedBy(step, level);
  const bindings = Object.entries(step.parameters ?? {}).map(([name, value]) =>
    typeof value === 'object' ? `${name} ← ${value.from}` : `${name} = ${showValue(value)}`,
  );
  const shown = bindings.length > BINDING_ROWS ? BINDING_ROWS - 1 : BINDING_ROWS;
  return {
    order,
    level: KIND_WORDS[template?.kind ?? KINDS_BELOW[level][0]].one,
    template: template?.name ?? null,
    inline: step.subChart !== undefined,
    place: placeOf(step),
    bindings: [
      ...bindings.slice(0, shown),
      ...(bindings.length > shown ? [`and ${bindings.length - shown} more`] : []),
    ],
  };
}
