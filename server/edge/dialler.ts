/** Keeps one connection to one server, for ever. */
import http from 'node:http';
import https from 'node:https';
import type { SocketConstructorOpts } from 'node:net';
import type { Logger } from 'pino';
import { io, type Socket } from 'socket.io-client';
import { LIMITS } from '../../engine/limits.ts';
import type { Clock } from '../clock.ts';
import { messageOf } from '../failure.ts';
import { Conversation } from './conversation.ts';
import { EDGE_PATH, EDGE_PROTOCOL, type EdgeHandshake } from './protocol.ts';
import type { EdgeRuntime } from './runtime.ts';

export interface DiallerOptions {
  url: string;
  /** Asked at each attempt, so that a token can be replaced without a restart. */
  token: () => Promise<string>;
  runtime: EdgeRuntime;
  clock: Clock;
  log: Logger;
  onConnected: () => void;
}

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

export class Dialler {
  readonly #options: DiallerOptions;
  /** Ends the attempt or the connection, or the wait for the next. */
  #cancel: () => void = () => {};
  #closed = false;
  #lastProblem: string | undefined;

  constructor(options: DiallerOptions) {
    this.#options = options;
    this.#dial();
  }

  close(): void {
    this.#closed = true;
    this.#cancel();
  }

  #dial(): void {
    this.#options.token().then(
      (token) => this.#connect({ token, protocol: EDGE_PROTOCOL }),
      (error: unknown) => this.#redial(messageOf(error), LIMITS.edgeRefusedRedialMs),
    );
  }

  #redial(problem: string, delayMs: number): void {
    if (this.#closed) return;
    if (problem !== this.#lastProblem) this.#options.log.warn(problem);
    this.#lastProblem = problem;
    this.#cancel = this.#options.clock.after(delayMs, () => this.#dial());
  }

  #connect(auth: EdgeHandshake): void {
    if (this.#closed) return;
    const { url, runtime, clock, log, onConnected } = this.#options;
    // Each attempt has a socket of its own, so that no answer is ever carried over to a later connection.
    const { socket, sever } = open(url, auth);
    const conversation = new Conversation(runtime);
    const giveUp = (problem: string, delayMs: number = LIMITS.edgeRedialMs): void => {
      this.#cancel();
      this.#redial(problem, delayMs);
    };
    const watch = (): (() => void) =>
      clock.after(LIMITS.edgeSilenceMs, () =>
        giveUp(`Nothing has come from ${url} for ${LIMITS.edgeSilenceMs / 1_000} s`),
      );
    let stopWatching = watch();
    this.#cancel = () => {
      stopWatching();
      conversation.end();
      socket.offAny().off().disconnect();
      sever();
    };

    socket.on('connect', () => {
      this.#lastProblem = undefined;
      onConnected();
    });
    socket.on('connect_error', (error) => {
      if (socket.active) giveUp(`Cannot reach ${url}: ${causeOf(error)}`);
      else giveUp(`${url} refuses this runtime: ${error.message}`, LIMITS.edgeRefusedRedialMs);
    });
    socket.on('disconnect', (reason) => giveUp(`The connection to ${url} has ended: ${reason}`));
    socket.onAny((...[name, request, reply]: Parameters<Conversation['answer']>) => {
      stopWatching();
      stopWatching = watch();
      conversation.answer(name, request, reply).catch((error: unknown) => {
        log.error({ err: error }, `Cannot carry out the request ${name}`);
        socket.disconnect();
      });
    });
  }
}
