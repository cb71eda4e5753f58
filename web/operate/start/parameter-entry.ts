/** How a phase's parameter is put to the operator. */
import { durationMs } from '../../../engine/documents/duration.ts';
import type { ParameterSpec, Scalar } from '../../../engine/documents/model.ts';
import { showBounds, type Wanted } from '../../entry/read-entry.ts';
import { showQuantity } from '../../ui/show.ts';

function inSeconds(duration: Scalar): number {
  return typeof duration === 'string' ? (durationMs(duration) ?? NaN) / 1_000 : Number(duration);
}

export function wantedFor({ type, unit, minValue, maxValue }: ParameterSpec): Wanted {
  const bound = (given?: number | string): number | undefined =>
    given === undefined ? undefined : type === 'TIME' ? inSeconds(given) : Number(given);
  return { type, unit, min: bound(minValue), max: bound(maxValue) };
}

export function defaultText({ type, default: given }: ParameterSpec): string {
  return given === undefined ? '' : showQuantity(type === 'TIME' ? inSeconds(given) : given, { type });
}

export function hintFor(parameter: ParameterSpec): string {
  const fallback = defaultText(parameter);
  return [
    parameter.description,
    showBounds(wantedFor(parameter)),
    fallback && `default ${fallback}`,
    parameter.type === 'TIME' && 'in seconds, or as 1m30s',
  ]
    .filter(Boolean)
    .join(' · ');
}
