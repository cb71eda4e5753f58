import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { timestamp } from '../../clock.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Site } from '../../site.ts';
import { sha256 } from '../../store/chain.ts';
import { BrokerLink } from '../brokers/link.ts';
import { repeat } from '../repeat.ts';
import { serveCalls, type BindingSettings } from './call-service.ts';

const TURN = 'job-calls';
const LOOK_MS = 250;
/** For each step of a hand-over, since the broker, the store or the successor may be silent. */
const PATIENCE_MS = 2_000;
const SUCCESSOR_POLL_MS = 10;

export interface NodeParts {
  site: Site;
  cluster: Cluster;
  settings: BindingSettings;
  /** Connected while this node can reach its broker. */
  probe: BrokerLink;
}

interface Term {
  link: BrokerLink;
  stopEvents(): Promise<void>;
  endTurn(): void;
}

function briefly(work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work.catch(() => {}), once(AbortSignal.timeout(PATIENCE_MS), 'abort')]);
}

/**
 * One processor at a time takes the broker's calls and sends the events. Shared out, a Start could overtake its Store,
 * and an MQTT broker would go on queueing calls for the session of a node that has gone. All use the one session.
 */
export class CallTurn {
  readonly #parts: NodeParts;
  readonly #stopLooking: () => Promise<void>;
  #term: Term | undefined;
  #stopped = false;

  constructor(parts: NodeParts) {
    const { clock, log } = parts.site;
    this.#parts = parts;
    this.#stopLooking = repeat(
      clock,
      () => LOOK_MS,
      () => this.#look().catch((error: unknown) => log.debug({ err: error }, "The broker's turn could not be read")),
    );
  }

  /** Every call that this node has begun is answered here, and every other by the next. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await briefly(this.#stopLooking());
    const term = this.#term;
    if (!term) return;
    this.#term = undefined;
    await briefly(term.stopEvents());
    // NATS keeps no call for later, so there the next subscribes before this one leaves.
    if (term.link.address.startsWith('nats:')) {
      term.endTurn();
      await briefly(this.#untilSucceeded(AbortSignal.timeout(PATIENCE_MS)));
    }
    await briefly(term.link.finishCalls());
    await term.link.stop();
    term.endTurn();
  }

  async #look(): Promise<void> {
    const { site, cluster, probe } = this.#parts;
    if (!probe.connected || !cluster.membership.holds) return this.#drop();
    const turn = await site.store.reads
      .selectFrom('turns')
      .select('node')
      .where('key', '=', sha256(TURN))
      .executeTakeFirst();
    if (this.#term) return turn?.node === cluster.id ? undefined : this.#drop();
    const endTurn = turn ? undefined : await cluster.turns.tryToTake(TURN);
    if (this.#stopped) endTurn?.();
    else if (endTurn) this.#begin(endTurn);
  }

  #begin(endTurn: () => void): void {
    const { site, cluster, settings } = this.#parts;
    // Without its lease it would take the session away from its successor.
    const link = new BrokerLink(settings, site.log, { mayConnect: () => cluster.membership.holds });
    link.onConnect(() => {
      const note = { kind: 'subscriber', key: '', node: cluster.id, json: 'null', expiresAt: null } as const;
      // Without it, the node before this one only stays a little longer.
      site.store.write('leaveJobNote', note, timestamp(site.clock)).catch(() => {});
    });
    this.#term = { link, stopEvents: serveCalls(site, settings, link), endTurn };
    site.log.info("This node takes the broker's calls");
  }

  async #drop(): Promise<void> {
    const term = this.#term;
    if (!term) return;
    this.#term = undefined;
    this.#parts.site.log.warn("This node no longer takes the broker's calls, as it has lost the broker or its lease");
    await briefly(Promise.all([term.stopEvents(), term.link.stop()]));
    term.endTurn();
  }

  async #untilSucceeded(signal: AbortSignal): Promise<void> {
    const { site, cluster } = this.#parts;
    const successor = site.store.reads
      .selectFrom('jobNotes')
      .select('node')
      .where('kind', '=', 'subscriber')
      .where('node', '!=', cluster.id);
    const hasOthers = (): boolean => cluster.membership.serving('processor').some(({ id }) => id !== cluster.id);
    while (hasOthers() && !(await successor.executeTakeFirst())) await delay(SUCCESSOR_POLL_MS, undefined, { signal });
  }
}
