import { useState } from 'react';
import { post } from '../api/client.ts';
import { useTopic } from '../api/live.ts';

export type Decide = (path: string, body: object) => Promise<unknown>;

/** When a page of the review should look again, and how it sends a decision so that it does. */
export function useChanges(): { revision: string; decide: Decide } {
  const [decisions, setDecisions] = useState(0);
  const byOthers = useTopic('review')?.revision;
  // Every gap raises an alarm, and a batch that ends leaves the list of those that run.
  const alarms = useTopic('alarm-summary')?.revision;
  const batches = useTopic('batches')?.map(({ id, state }) => `${id} ${state}`);
  return {
    revision: [decisions, byOthers, alarms, batches].join(),
    // A refusal counts too: it usually means that somebody else has decided first.
    decide: (path, body) => post(path, body).finally(() => setDecisions((count) => count + 1)),
  };
}
