import { useEffect, useState } from 'react';
import type { ProbeAnswer, ProbeRequest } from '../../../server/protocol/index.ts';
import { asError } from '../../api/api-error.ts';
import { post } from '../../api/client.ts';

const POLL_MS = 1_000;
/** An answer that has had no successor for this long no longer shows the present. */
const FRESH_MS = 3_000;

/** A request that fails is told like a server that cannot be reached. */
export function probe(request: ProbeRequest): Promise<ProbeAnswer> {
  return post<ProbeAnswer>('/equipment/probe', request).catch((thrown: unknown) => ({
    ok: false,
    problem: asError(thrown).message,
  }));
}

export interface Polled {
  request: ProbeRequest;
  answer: ProbeAnswer;
  fresh: boolean;
}

/**
 * The latest answer, with the request that it belongs to. Each new `attempt` begins anew. The first failure ends the
 * asking, so that a wrong password is not tried every second until the server locks the account.
 */
export function usePolledProbe(request: ProbeRequest | null, attempt = 0): Polled | undefined {
  const [polled, setPolled] = useState<Polled & { attempt: number }>();
  const latest = polled?.attempt === attempt ? polled : undefined;
  const json = request && latest?.answer.ok !== false ? JSON.stringify(request) : null;
  useEffect(() => {
    if (json === null) return undefined;
    const asked = JSON.parse(json) as ProbeRequest;
    let wanted = true;
    const ask = async (): Promise<void> => {
      const answer = wanted && (await probe(asked));
      if (!wanted || !answer) return;
      setPolled({ request: asked, answer, fresh: true, attempt });
      if (answer.ok) setTimeout(() => void ask(), POLL_MS);
    };
    void ask();
    return () => {
      wanted = false;
    };
  }, [json, attempt]);
  useEffect(() => {
    if (!polled?.fresh) return undefined;
    const timer = setTimeout(() => setPolled((now) => (now === polled ? { ...now, fresh: false } : now)), FRESH_MS);
    return () => clearTimeout(timer);
  }, [polled]);
  return request ? latest : undefined;
}
