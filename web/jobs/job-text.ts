/** ISA-95 values as the pages write them. */
import { scalarOf, type JobParameter, type JobText, type JobUnits } from '../../engine/jobs/index.ts';
import { showQuantity, withoutNoise } from '../ui/show.ts';

export function showTexts(texts: JobText[] = []): string {
  return texts.flatMap(({ text }) => text || []).join(' · ');
}

export function unitOf(units: JobUnits | undefined): string | undefined {
  return units?.displayName.text;
}

export function showValue({ value, engineeringUnits }: Pick<JobParameter, 'value' | 'engineeringUnits'>): string {
  if (value?.Value === undefined) return '';
  // Text is shown as it came, since a 64-bit integer would lose digits as a number.
  const scalar = typeof value.Value === 'string' ? value.Value : scalarOf(value);
  return showQuantity(withoutNoise(scalar ?? JSON.stringify(value.Value)), { unit: unitOf(engineeringUnits) });
}
