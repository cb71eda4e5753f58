/** The `expect` that a run meets as it stands. */
import type { Expectation, Scalar } from '../documents/model.ts';
import type { VirtualHost } from './virtual-host.ts';

/** A longer list would bury the rest of the check. */
const MOST_MESSAGES = 20;

/** Without the last digits that arithmetic leaves, and still well within what `expect` tolerates. */
function tidy(values: [string, Scalar][]): Record<string, Scalar> {
  return Object.fromEntries(
    values.map(([name, value]) => [name, typeof value === 'number' ? Number(value.toFixed(10)) : value]),
  );
}

/** It holds what the phase has done, and leaves out its variables and what it only read, which change with any edit. */
export function presentState({ status, journal, plant, plan }: VirtualHost): Expectation {
  const { state, mode, controlGap: gap, prompts, awaitedResults } = status;
  const written = new Set(journal.flatMap((entry) => (entry.type === 'write' ? [entry.tag] : [])));
  const tags = [...written].flatMap((path): [string, Scalar][] => {
    const value = plant.valueOf(path);
    return value === undefined ? [] : [[path, value]];
  });
  const messages = journal.flatMap(({ type, text }) => (type === 'message' ? [text] : []));
  return {
    state,
    ...(mode !== 'Automatic' && { mode }),
    ...(status.engineStalledSince !== null && { stalled: true }),
    active: status.sfcStatus.activeSteps.map(({ name }) => name),
    ...(prompts.length > 0 && { prompts: prompts.map(({ text }) => text) }),
    ...(awaitedResults.length > 0 && { results: awaitedResults.map(({ name }) => name) }),
    ...(tags.length > 0 && { tags: tidy(tags) }),
    ...(plan.outputs.length > 0 && { outputs: tidy(Object.entries(status.outputs)) }),
    ...(messages.length > 0 && messages.length <= MOST_MESSAGES && { messages }),
    ...(plant.calls.size > 0 && { calls: Object.fromEntries(plant.calls) }),
    alarms: [...new Set(journal.flatMap((entry) => (entry.type === 'alarm' ? [entry.kind] : [])))],
    ...(gap && { controlGap: { verdict: gap.verdict, ...(gap.seconds !== null && { seconds: gap.seconds }) } }),
  };
}
