import type { Valkey } from 'iovalkey';
import type { Logger } from 'pino';
import type { Clock } from '../clock.ts';
import type { NodeRole } from '../store/node-schema.ts';
import type { Store } from '../store/store.ts';
import type { WriteName } from '../store/writes.ts';
import { Membership, type Member } from './membership.ts';
import { Rounds } from './rounds.ts';
import { ClusterTurns } from './turns.ts';
import { renewalsFirst } from './write-queue.ts';

const IDLE_MS = 1_000;
const IDLE_WITHOUT_BELL_MS = 200;
/** No other node has to hear of these. */
const QUIET_WRITES = new Set<WriteName>([
  'renewNode',
  'takeTurn',
  'endTurn',
  'takeLetters',
  'removeLetter',
  'commitsUnder',
  'addTagPoints',
  'expireTagPoints',
]);

/** Tells the other nodes that the store has changed. Any ring may be lost. */
export interface Bell {
  readonly works: boolean;
  readonly client?: Valkey;
  ring(node: string): void;
  listen(heard: (node: string) => void): void;
}

export interface ClusterParts {
  store: Store;
  clock: Clock;
  log: Logger;
  roles: readonly NodeRole[];
  bell?: Bell;
}

/** This node among the others. They never talk to each other: each looks at the store, in rounds. */
export class Cluster {
  /** The same store, which rings the bell after each write. */
  readonly store: Store;
  readonly roles: readonly NodeRole[];
  readonly membership: Membership;
  readonly turns: ClusterTurns;
  readonly rounds: Rounds;
  /** Undefined without `valkeyUrl`. Its commands fail at once while it is not connected. */
  readonly valkey: Valkey | undefined;
  /** The host's step, which comes first in each round. */
  lead: (() => Promise<void>) | undefined;
  readonly #followers = new Set<() => void | Promise<void>>();
  readonly #log: Logger;

  constructor({ store: given, clock, log, roles, bell }: ClusterParts) {
    const store = renewalsFirst(given);
    const ring = (): void => bell?.ring(this.id);
    this.store = {
      ...store,
      write(name, ...args) {
        const written = store.write(name, ...args);
        if (!QUIET_WRITES.has(name)) written.then(ring, () => {});
        return written;
      },
    };
    this.roles = roles;
    this.valkey = bell?.client;
    this.#log = log;
    this.turns = new ClusterTurns({ store, clock }, () => this.id);
    this.rounds = new Rounds(
      clock,
      () => this.#round(),
      () => (bell?.works ? IDLE_MS : IDLE_WITHOUT_BELL_MS),
    );
    this.membership = new Membership({
      store: this.store,
      clock,
      log,
      roles,
      turns: () => [...this.turns.held],
      changed: () => {
        ring();
        this.rounds.now();
      },
    });
    bell?.listen((node) => node !== this.id && this.rounds.soon());
  }

  get id(): string {
    return this.membership.id;
  }

  /** As of the latest round, this node included. */
  get members(): readonly Member[] {
    return this.membership.members;
  }

  /** Picks one node with the role for a duty. While nodes come or go, two may briefly both think that it is theirs. */
  isMine(duty: string, role: NodeRole): boolean {
    return this.membership.isMine(duty, role);
  }

  /** Adds a step to each round. Every request waits for it, so it must be quick. Returns the function that removes it. */
  follow(step: () => void | Promise<void>): () => void {
    this.#followers.add(step);
    return () => this.#followers.delete(step);
  }

  /** Resolves when this node knows all that any node had stored at the call. Without the store it gives up silently. */
  caughtUp(): Promise<void> {
    return this.rounds.next().catch(() => {});
  }

  /** If the store cannot be told, the others expel this node in time. */
  async leave(): Promise<void> {
    this.rounds.stop();
    this.membership.stop();
    await this.rounds.settle();
    await this.store.write('removeNode', this.id).catch(() => {});
  }

  async #round(): Promise<void> {
    if (!this.lead) return;
    try {
      await this.lead();
      await Promise.all([...this.#followers].map(async (step) => step()));
    } catch (error) {
      this.#log.debug({ err: error }, 'A look at what the other nodes have stored failed');
      throw error;
    }
  }
}
