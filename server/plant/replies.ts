import type { Effect, Input } from '../../engine/phase/io.ts';

/** The input that ends an effect. */
export type Reply = Extract<Input, { kind: 'write-done' | 'call-done' | 'read-done' }>;

/** For an effect of which nothing was carried out. */
export function failedReply(effect: Effect, reason: string): Reply {
  const { seq } = effect;
  if (effect.kind !== 'read') return { kind: `${effect.kind}-done`, seq, failure: reason };
  return { kind: 'read-done', seq, readings: effect.addresses.map(() => ({ good: false, reason })) };
}
