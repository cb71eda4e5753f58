/** Keeps one link to the server, or one to each node of a cluster, for ever. */
import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { LIMITS } from '../../engine/limits.ts';
import { timestamp, type Clock } from '../clock.ts';
import { messageOf } from '../failure.ts';
import { addressOf, type Addresses } from './addresses.ts';
import type { Connect, Ending } from './connection.ts';
import { EDGE_PROTOCOL, type Roster } from './protocol.ts';

export interface DiallerOptions {
  addresses: Addresses;
  /** Asked at each attempt, so that a token can be replaced without a restart. */
  token: () => Promise<string>;
  connect: Connect;
  clock: Clock;
  log: Logger;
  onConnected: (url: string) => void;
}

/** The wait for an attempt, the attempt, and then the link. */
interface Line {
  url: string;
  cancel: () => void;
  node?: string;
  /** Without `url` where that cannot be dialled. */
  members?: { id: string; url?: string }[];
}

/**
 * An address is not a node: a load balancer leads to several, and several may lead to one. So while a node is missing,
 * every address that may lead to it is dialled again and again, and a node turns away a second link.
 */
export class Dialler {
  readonly #options: DiallerOptions;
  readonly #instance: string;
  /** By address. */
  readonly #attempts = new Map<string, Line>();
  readonly #links = new Set<Line>();
  /** The last that was logged, by address. */
  readonly #problems = new Map<string, string>();

  constructor(options: DiallerOptions) {
    this.#options = options;
    this.#instance = `${timestamp(options.clock)} ${randomUUID()}`;
    this.#plan();
  }

  close(): void {
    for (const line of [...this.#attempts.values(), ...this.#links]) line.cancel();
    this.#attempts.clear();
    this.#links.clear();
  }

  #linked(): string[] {
    return [...this.#links].flatMap(({ node }) => node ?? []);
  }

  #members(): NonNullable<Line['members']> {
    return [...this.#links].flatMap(({ members = [] }) => members);
  }

  #wanted(): string[] {
    const { given, learnt } = this.#options.addresses;
    if (this.#links.size === 0) return [...given, ...learnt];
    const linked = this.#linked();
    const missing = this.#members().filter(({ id }) => !linked.includes(id));
    return missing.length > 0 ? [...given, ...missing.flatMap(({ url }) => url ?? [])] : [];
  }

  #plan(delayMs = 0): void {
    const wanted = new Set(this.#wanted());
    for (const [url, line] of this.#attempts) {
      if (wanted.has(url)) continue;
      line.cancel();
      this.#attempts.delete(url);
    }
    for (const url of wanted) if (!this.#attempts.has(url)) this.#dial(url, delayMs);
  }

  #dial(url: string, delayMs: number): void {
    const { clock, token } = this.#options;
    const attempt = (): void =>
      void token().then(
        (text) => this.#attempts.get(url) === line && this.#connect(line, text),
        (error: unknown) =>
          this.#attempts.get(url) === line && this.#ended(line, { problem: messageOf(error), refused: true }),
      );
    const line: Line = { url, cancel: clock.after(delayMs, attempt) };
    this.#attempts.set(url, line);
  }

  #connect(line: Line, token: string): void {
    const { connect, onConnected } = this.#options;
    const auth = { token, protocol: EDGE_PROTOCOL, instance: this.#instance, linked: this.#linked() };
    line.cancel = connect(line.url, auth, {
      connected: () => {
        this.#attempts.delete(line.url);
        this.#problems.delete(line.url);
        this.#links.add(line);
        onConnected(line.url);
        this.#plan(LIMITS.edgeRedialMs);
      },
      told: (roster) => this.#learn(line, roster),
      ended: (ending) => this.#ended(line, ending),
    });
  }

  #learn(line: Line, { node, members }: Roster): void {
    line.node = node;
    line.members = members.map(({ id, url }) => {
      const address = addressOf(url, line.url);
      if ('url' in address) return { id, ...address };
      this.#warn(
        url,
        `A node gives its address as ${url}, which is not dialled: ${address.problem}. Set its publicUrl`,
      );
      return { id };
    });
    // A node that has not read the list yet does not even have itself in it.
    if (members.length > 0) this.#options.addresses.learn(this.#members().flatMap(({ url }) => url ?? []));
    this.#plan();
  }

  #ended(line: Line, { problem, refused, occupied }: Ending): void {
    if (!this.#links.delete(line)) this.#attempts.delete(line.url);
    const holder = occupied?.instance;
    if (holder !== this.#instance) this.#warn(line.url, problem);
    // Two runtimes under one name must not share the nodes out between them, so the younger gives up all that it has.
    const yields = holder !== undefined && holder < this.#instance;
    if (yields) this.close();
    this.#plan(yields || (refused && !holder) ? LIMITS.edgeRefusedRedialMs : LIMITS.edgeRedialMs);
  }

  #warn(url: string, problem: string): void {
    if (problem !== this.#problems.get(url)) this.#options.log.warn(problem);
    this.#problems.set(url, problem);
  }
}
