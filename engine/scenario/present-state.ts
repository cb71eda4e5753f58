/** The `expect` that a run meets as it stands. */
import type { BatchEntry, ElementStatus } from '../batch/index.ts';
import type { Expectation, PhaseState, Scalar } from '../documents/model.ts';
import type { Host } from './hosts.ts';
import { activeSteps } from './readings.ts';

/** A longer list would bury the rest of the check. */
const MOST_MESSAGES = 20;

/** Without the last digits that arithmetic leaves, and still well within what `expect` tolerates. */
function tidy(values: [string, Scalar][]): Record<string, Scalar> {
  return Object.fromEntries(
    values.map(([name, value]) => [name, typeof value === 'number' ? Number(value.toFixed(10)) : value]),
  );
}

/** An element that is Idle or Complete speaks for all that is below it. */
function progressOf(elements: readonly ElementStatus[]): [string, PhaseState][] {
  return elements.flatMap(({ path, state, children }): [string, PhaseState][] => [
    [path, state],
    ...(state === 'Idle' || state === 'Complete' ? [] : progressOf(children)),
  ]);
}

/** It holds what the run has done, and leaves out its variables and what it only read, which change with any edit. */
export function presentState(host: Host): Expectation {
  const { status, plant } = host;
  const journal: readonly BatchEntry[] = host.journal;
  const { state, mode, controlGap: gap, prompts, awaitedResults } = status;
  const written = new Set(
    journal.flatMap((entry) =>
      entry.type === 'write' ? [plant.pathFor(host.phaseAt(entry.path ?? '')?.unit ?? null, entry.tag)] : [],
    ),
  );
  const tags = [...written].flatMap((path): [string, Scalar][] => {
    const value = plant.valueOf(path);
    return value === undefined ? [] : [[path, value]];
  });
  const messages = journal.flatMap(({ type, text }) => (type === 'message' ? [text] : []));
  return {
    state,
    ...(mode !== 'Automatic' && { mode }),
    ...(status.engineStalledSince !== null && { stalled: true }),
    ...('children' in status && { children: Object.fromEntries(progressOf(status.children)) }),
    active: activeSteps(host),
    ...(prompts.length > 0 && { prompts: prompts.map(({ text }) => text) }),
    ...(awaitedResults.length > 0 && { results: awaitedResults.map(({ name }) => name) }),
    ...(tags.length > 0 && { tags: tidy(tags) }),
    ...(host.phasePlans.some(({ outputs }) => outputs.length > 0) && { outputs: tidy(Object.entries(status.outputs)) }),
    ...(messages.length > 0 && messages.length <= MOST_MESSAGES && { messages }),
    ...(plant.calls.size > 0 && { calls: Object.fromEntries(plant.calls) }),
    alarms: [...new Set(journal.flatMap((entry) => (entry.type === 'alarm' ? [entry.kind] : [])))],
    ...(gap && { controlGap: { verdict: gap.verdict, ...(gap.seconds !== null && { seconds: gap.seconds }) } }),
  };
}
