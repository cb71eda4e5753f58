/** Whether the server can be heard. Everything that shows a live value or sends a command depends on it. */
import { create } from 'zustand';

/** Two heartbeats and a half, so that a loss shows within 3 s and one late beat does not. */
const SILENCE_MS = 2_500;

interface Link {
  state: 'connecting' | 'live' | 'lost';
  /** The server's clock at its last heartbeat. Ages are counted from it, so a tablet's wrong clock does no harm. */
  serverMs: number;
  /** How often the link has come back, so that what was fetched can be fetched again. */
  returns: number;
  /** With the state `lost`: the server is heard, and says why it cannot act. */
  outage: string | null;
}

export const useLink = create<Link>(() => ({ state: 'connecting', serverMs: Date.now(), returns: 0, outage: null }));

let watchdog: ReturnType<typeof setTimeout> | undefined;

function expectHeartbeat(): void {
  clearTimeout(watchdog);
  watchdog = setTimeout(linkLost, SILENCE_MS);
}

export function linkOpening(): void {
  useLink.setState({ state: 'connecting' });
  expectHeartbeat();
}

export function linkHeard(serverMs: number): void {
  useLink.setState(({ state, returns }) => ({
    state: 'live',
    serverMs,
    returns: returns + Number(state === 'lost'),
    outage: null,
  }));
  expectHeartbeat();
}

export function linkOutage(outage: string): void {
  useLink.setState({ state: 'lost', outage });
  expectHeartbeat();
}

export function linkLost(): void {
  useLink.setState({ state: 'lost', outage: null });
}

/** Nobody is signed in, so silence means nothing. */
export function linkClosed(): void {
  clearTimeout(watchdog);
  useLink.setState({ state: 'connecting', outage: null });
}

export function useLinkLost(): boolean {
  return useLink(({ state }) => state === 'lost');
}
