import { randomUUID } from 'node:crypto';
import { stateLabel } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { Site } from '../../site.ts';
import type { StoredOrder } from '../processor/contract.ts';
import { scopeProblem } from '../processor/scopes.ts';
import type { Publisher } from './publisher.ts';

/** A plan names this many of its topics, and counts the rest. */
const TOPICS_SHOWN = 100;

interface Plan {
  action: 'delete-job-order' | 'reset-publisher' | 'clear-retained';
  scope: string;
  summary: string;
  jobOrderId?: string;
  topics?: string[];
}

export interface Offer {
  plan: Plan;
  token: string;
  expiresAt: string;
}

type Act = (actor: string) => Promise<unknown>;

function fingerprint({ scope, order, state, storedAt }: StoredOrder): string {
  return JSON.stringify([scope, order, state, storedAt]);
}

function brokerFailure(error: unknown): never {
  throw new Failure('unavailable', messageOf(error));
}

/** Repairs in two steps: a plan says what would happen, and its token makes just that happen. */
export class Maintenance {
  readonly #site: Site;
  readonly #publisher: () => Publisher | undefined;
  readonly #offers = new Map<string, { plan: Plan; act: Act; untilMs: number }>();

  constructor(site: Site, publisher: () => Publisher | undefined) {
    this.#site = site;
    this.#publisher = publisher;
  }

  async planDelete(jobOrderId: string, reason = 'Maintenance'): Promise<Offer> {
    const planned = await this.#deletable(jobOrderId);
    const { scope, state } = planned;
    const summary = `Deletes the job order ${jobOrderId} of ${scope}, which is ${stateLabel(state)}, and its state topics`;
    return this.#offer({ action: 'delete-job-order', scope, jobOrderId, summary }, async (actor) => {
      if (fingerprint(await this.#deletable(jobOrderId)) !== fingerprint(planned)) {
        throw new Failure('state-refuses', `The job order ${jobOrderId} has changed since the plan. Make a new one`);
      }
      const outcome = await this.#site.jobs.deleteOrder(jobOrderId, actor, reason);
      if (outcome.reason !== null) throw new Failure('state-refuses', outcome.reason);
    });
  }

  async planReset(scope: string): Promise<Offer> {
    const { jobs } = this.#site;
    const scopes = await jobs.scopes();
    if (!scopes.some((each) => each.scope === scope)) throw new Failure('not-found', `There is no scope ${scope}`);
    const summary = `Writes the state topics of ${scope} again, removes those without an order, and raises the sequence`;
    return this.#offer({ action: 'reset-publisher', scope, summary }, async (actor) => {
      await jobs.resetPublication(scope, actor);
      this.#publisher()?.wake();
    });
  }

  async planClear(scope: string): Promise<Offer> {
    // A wildcard would reach the topics of other scopes.
    const problem = scopeProblem(scope);
    if (problem) throw new Failure('invalid-request', problem);
    const topics = await this.#activePublisher().retainedTopics(scope).catch(brokerFailure);
    const summary =
      `Removes the state topics of ${scope} from the broker: ${topics.length} in all. ` +
      'If the site has that scope, they come back at its next change, refresh or reset';
    const plan = { action: 'clear-retained', scope, summary, topics: topics.slice(0, TOPICS_SHOWN) } as const;
    return this.#offer(plan, async (actor) => {
      const publisher = this.#activePublisher();
      // Recorded first, since a broker that goes away halfway has still lost some.
      await this.#site.jobs.recordMaintenance(actor, plan.action, scope);
      await publisher.clearRetained(scope, topics).catch(brokerFailure);
    });
  }

  /** The attempt uses the token up, whatever comes of it. */
  async apply(token: string, actor: string): Promise<{ applied: Plan }> {
    this.#forgetExpired();
    const offer = this.#offers.get(token);
    if (!offer) throw new Failure('not-found', 'The token is unknown, used or expired. Make a new plan');
    this.#offers.delete(token);
    await offer.act(actor);
    return { applied: offer.plan };
  }

  #offer(plan: Plan, act: Act): Offer {
    this.#forgetExpired();
    const { wallMs, monotonicMs } = this.#site.clock.now();
    const lifetimeMs = LIMITS.maintenancePlanSeconds * 1_000;
    const token = randomUUID();
    this.#offers.set(token, { plan, act, untilMs: monotonicMs + lifetimeMs });
    return { plan, token, expiresAt: new Date(wallMs + lifetimeMs).toISOString() };
  }

  #forgetExpired(): void {
    const { monotonicMs } = this.#site.clock.now();
    for (const [token, { untilMs }] of this.#offers) if (untilMs <= monotonicMs) this.#offers.delete(token);
  }

  async #deletable(jobOrderId: string): Promise<StoredOrder> {
    const stored = await this.#site.jobs.order(jobOrderId);
    if (!stored) throw new Failure('not-found', `There is no job order ${jobOrderId}`);
    if (stored.batch === null || stored.hasResult) return stored;
    throw new Failure('state-refuses', `The batch of ${jobOrderId} has not ended. Stop or abort it first`);
  }

  #activePublisher(): Publisher {
    const publisher = this.#publisher();
    if (!publisher) throw new Failure('unavailable', 'This server does not publish: it has no broker, or not the role');
    if (!publisher.holdsLease) throw new Failure('unavailable', "This server does not hold the publisher's lease");
    if (!publisher.broker.connected) throw new Failure('unavailable', `${publisher.broker.address} is not connected`);
    return publisher;
  }
}
