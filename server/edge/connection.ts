/** One attempt to connect, and the link that comes of it. No answer is ever carried over to a later one. */
import http from 'node:http';
import https from 'node:https';
import type { SocketConstructorOpts } from 'node:net';
import type { Logger } from 'pino';
import { io, type Socket } from 'socket.io-client';
import { LIMITS } from '../../engine/limits.ts';
import type { Clock } from '../clock.ts';
import { Conversation } from './conversation.ts';
import { EDGE_PATH, ROSTER_EVENT, type EdgeHandshake, type Occupied, type Roster } from './protocol.ts';
import type { EdgeRuntime } from './runtime.ts';

export interface Ending {
  problem: string;
  refused?: boolean;
  occupied?: Occupied;
}

export interface ConnectionListener {
  connected(): void;
  told(roster: Roster): void;
  ended(ending: Ending): void;
}

/** Returns the function that closes it, after which the listener hears nothing. */
export type Connect = (url: string, auth: EdgeHandshake, listener: ConnectionListener) => () => void;

/** A transport's error only says "websocket error", and carries the system's own. */
function causeOf(error: Error): string {
  const { description } = error as { description?: { message?: string; error?: { code?: string } } };
  return description?.message || description?.error?.code || error.message;
}

/** socket.io closes only with the other side's help. Over a silent link that would leak a socket, and keep the process up. */
function open(url: string, auth: EdgeHandshake): { socket: Socket; sever: () => void } {
  const ending = new AbortController();
  // An agent hands its options on to each socket that it opens.
  const options: http.AgentOptions & SocketConstructorOpts = { signal: ending.signal };
  const agent = new (url.startsWith('https:') ? https : http).Agent(options);
  const transport = { transports: ['websocket'], transportOptions: { websocket: { agent } } };
  const socket = io(url, { path: EDGE_PATH, ...transport, auth, forceNew: true, reconnection: false });
  return { socket, sever: () => ending.abort() };
}

export function connectorFor({ runtime, clock, log }: { runtime: EdgeRuntime; clock: Clock; log: Logger }): Connect {
  return (url, auth, listener) => {
    const { socket, sever } = open(url, auth);
    const conversation = new Conversation(runtime);
    const close = (): void => {
      stopWatching();
      conversation.end();
      socket.offAny().off().disconnect();
      sever();
    };
    const giveUp = (ending: Ending): void => {
      close();
      listener.ended(ending);
    };
    const watch = (): (() => void) =>
      clock.after(LIMITS.edgeSilenceMs, () =>
        giveUp({ problem: `Nothing has come from ${url} for ${LIMITS.edgeSilenceMs / 1_000} s` }),
      );
    let stopWatching = watch();

    socket.on('connect', () => listener.connected());
    socket.on('connect_error', (error: Error & { data?: Occupied }) => {
      if (socket.active) giveUp({ problem: `Cannot reach ${url}: ${causeOf(error)}` });
      else giveUp({ problem: `${url} refuses this runtime: ${error.message}`, refused: true, occupied: error.data });
    });
    socket.on('disconnect', (reason) => giveUp({ problem: `The connection to ${url} has ended: ${reason}` }));
    socket.on(ROSTER_EVENT, (roster: Roster) => listener.told(roster));
    socket.onAny((event: string, ...args: unknown[]) => {
      if (event === ROSTER_EVENT) return;
      stopWatching();
      stopWatching = watch();
      conversation.answer(...([event, ...args] as Parameters<Conversation['answer']>)).catch((error: unknown) => {
        log.error({ err: error }, `Cannot carry out the request ${event}`);
        socket.disconnect();
      });
    });
    return close;
  };
}
