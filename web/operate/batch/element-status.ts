/** Finding one's way in a batch's tree of elements. The empty path is the recipe. */
import type { BatchStatus, ElementStatus } from '../../../engine/batch/status-types.ts';
import type { ChartStatus } from '../../../engine/phase/status-types.ts';

/** The elements from the top down to the one at `path`, or null if there is none such. */
export function trailTo(elements: readonly ElementStatus[], path: string): ElementStatus[] | null {
  const trail: ElementStatus[] = [];
  for (const name of path === '' ? [] : path.split('/')) {
    const element = (trail.at(-1)?.children ?? elements).find((each) => each.name === name);
    if (!element) return null;
    trail.push(element);
  }
  return trail;
}

export function elementAt(elements: readonly ElementStatus[], path: string): ElementStatus | undefined {
  return trailTo(elements, path)?.at(-1);
}

/** The phase that runs. One that has yet to start has nothing to show, so until then it is the chart that it is in. */
export function followedPath({ children, current }: Pick<BatchStatus, 'children' | 'current'>): string {
  const trail = trailTo(children, current ?? '') ?? [];
  return trail.at(trail.at(-1)?.state === 'Idle' ? -2 : -1)?.path ?? '';
}

export function titleOf({ description, name }: ElementStatus): string {
  return description || name;
}

/** Whether `path` is `outer` itself or somewhere below it. */
export function isWithin(path: string | null, outer: string): boolean {
  return path !== null && `${path}/`.startsWith(`${outer}/`);
}

/** By the clock, holds included. Null before it starts. */
export function elapsedSecondsOf(
  { startedAt, endedAt }: Pick<ElementStatus, 'startedAt' | 'endedAt'>,
  nowMs: number,
): number | null {
  if (startedAt === null) return null;
  return Math.max(0, (endedAt === null ? nowMs : Date.parse(endedAt)) - Date.parse(startedAt)) / 1_000;
}

/** A chart above the phase, as its children stand. One that was cut short stays active, to show where. */
export function chartStatusOf(children: readonly ElementStatus[], nowMs: number): ChartStatus {
  const active = children.filter(({ state }) => state !== 'Idle' && state !== 'Complete');
  return {
    activeSteps: active.map((child) => ({
      name: child.name,
      // The figure sets this against the step's budget, which does not count time on hold or in a queue.
      elapsedSeconds: child.budget?.spentSeconds ?? elapsedSecondsOf(child, nowMs) ?? 0,
      actionDone: false,
      line: null,
      waitingFor: null,
      ready: false,
    })),
    completedSteps: children.filter(({ state }) => state === 'Complete').map(({ name }) => name),
  };
}
