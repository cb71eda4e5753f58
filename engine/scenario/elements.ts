import type { ElementStatus } from '../batch/index.ts';

/** Every element of a batch's tree, in the order in which they start. */
export function elementsOf({ children }: { children: readonly ElementStatus[] }): ElementStatus[] {
  return children.flatMap((child) => [child, ...elementsOf(child)]);
}
