import type { FieldPath, SimulatedService } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import type { Review } from './review.ts';

export function checkSimulatedServices(
  services: Record<string, SimulatedService> | undefined,
  path: FieldPath,
  review: Review,
): void {
  for (const [key, { returns, fails, hangs }] of Object.entries(services ?? {})) {
    const outcomes = [returns !== undefined && 'returns', fails !== undefined && 'fails', hangs && 'hangs'];
    const [first, second] = outcomes.filter((outcome) => typeof outcome === 'string');
    if (second === undefined) continue;
    const message = `The service ${quote(key)} has one outcome, so it cannot take both ${first} and ${second}`;
    review.report({ code: 'schema', message, hint: 'Keep one of them.', path: [...path, key, second] });
  }
}
