import { unitAt } from '../../engine/address.ts';
import type { Effect } from '../../engine/phase/io.ts';

/** The units of a `read` are all reached in the same way, so the first stands for them. */
export function unitOf(effect: Effect): string {
  if (effect.kind === 'call') return effect.unit;
  return unitAt(effect.kind === 'write' ? effect.address : (effect.addresses[0] ?? ''));
}
