import { useCallback, useEffect, useRef, useState, type ReactElement } from 'react';
import type { SessionStatus } from '../../server/protocol/index.ts';
import { get, post } from '../api/client.ts';
import { useLink } from '../api/link.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import './account.css';

const ASK_EVERY_MS = 5_000;
const WARNING_MS = 60_000;
const RENEW_EVERY_MS = 3_600_000;
const SIGNS_OF_LIFE = ['pointerdown', 'keydown', 'wheel'] as const;

/**
 * Tells the server that a person is here, and warns before it signs them out. The server keeps the time, so work in one
 * tab counts for all. The warning is no dialog, since it must not stand between an operator and Stop.
 */
export function IdleWatch(): ReactElement | null {
  const round = useLink(({ serverMs }) => Math.floor(serverMs / ASK_EVERY_MS));
  const [answers, setAnswers] = useState(0);
  const active = useRef(false);
  const ask = useCallback((path: string): Promise<SessionStatus> => {
    const wasActive = active.current;
    active.current = false;
    return wasActive ? post('/me/activity') : get(path);
  }, []);
  const { display = false, idle = null } = useResource('/me/session', `${round} ${answers}`, ask).value ?? {};
  const canIdle = idle !== null;
  const warning = canIdle && idle.leftMs <= Math.min(WARNING_MS, idle.limitMs / 2);

  const note = useCallback((): void => {
    active.current = true;
    if (warning) setAnswers((count) => count + 1);
  }, [warning]);
  useEffect(() => {
    if (!canIdle) return undefined;
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const type of SIGNS_OF_LIFE) addEventListener(type, note, options);
    return () => listening.abort();
  }, [canIdle, note]);

  // A display's cookie is renewed as activity is reported, and nobody may ever touch it.
  useEffect(() => {
    if (!display) return undefined;
    active.current = true;
    const renewal = setInterval(() => (active.current = true), RENEW_EVERY_MS);
    return () => clearInterval(renewal);
  }, [display]);

  if (!warning) return null;
  return (
    <aside className="idle-warning" aria-label="Idle sign-out">
      <Notice
        tone="warning"
        title="You will be signed out within a minute"
        action={<Button onClick={note}>Stay signed in</Button>}
      >
        Batches go on, but this screen will show no alarms.
      </Notice>
    </aside>
  );
}
