import { randomUUID } from 'node:crypto';
import { stateLabel } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure } from '../../failure.ts';
import type { Site } from '../../site.ts';
import type { StoredOrder } from '../processor/contract.ts';
import { scopeProblem } from '../processor/scopes.ts';
import { sendErrand } from './errands.ts';
import { offersOf, type Offers } from './offers.ts';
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

/** All that it takes to carry a plan out, on any node. */
type Act =
  | { action: 'delete-job-order'; jobOrderId: string; reason: string; fingerprint: string }
  | { action: 'reset-publisher'; scope: string }
  | { action: 'clear-retained'; scope: string; topics: string[] };

function fingerprint({ scope, order, state, storedAt }: StoredOrder): string {
  return JSON.stringify([scope, order, state, storedAt]);
}

/** Repairs in two steps: a plan says what would happen, and its token makes just that happen. */
export class Maintenance {
  readonly #site: Site;
  readonly #publisher: () => Publisher | undefined;
  readonly #offers: Offers<{ plan: Plan; act: Act }>;

  constructor(site: Site, publisher: () => Publisher | undefined) {
    this.#site = site;
    this.#publisher = publisher;
    this.#offers = offersOf(site);
  }

  async planDelete(jobOrderId: string, reason = 'Maintenance'): Promise<Offer> {
    const planned = await this.#deletable(jobOrderId);
    const { scope, state } = planned;
    const summary = `Deletes the job order ${jobOrderId} of ${scope}, which is ${stateLabel(state)}, and its state topics`;
    const about = { action: 'delete-job-order', jobOrderId } as const;
    return this.#offer({ ...about, scope, summary }, { ...about, reason, fingerprint: fingerprint(planned) });
  }

  async planReset(scope: string): Promise<Offer> {
    const { jobs } = this.#site;
    const scopes = await jobs.scopes();
    if (!scopes.some((each) => each.scope === scope)) throw new Failure('not-found', `There is no scope ${scope}`);
    const summary = `Writes the state topics of ${scope} again, removes those without an order, and raises the sequence`;
    const act = { action: 'reset-publisher', scope } as const;
    return this.#offer({ ...act, summary }, act);
  }

  async planClear(scope: string): Promise<Offer> {
    // A wildcard would reach the topics of other scopes.
    const problem = scopeProblem(scope);
    if (problem) throw new Failure('invalid-request', problem);
    const topics = await sendErrand(this.#site, this.#publisher(), { scope });
    const summary =
      `Removes the state topics of ${scope} from the broker: ${topics.length} in all. ` +
      'If the site has that scope, they come back at its next change, refresh or reset';
    const about = { action: 'clear-retained', scope } as const;
    return this.#offer({ ...about, summary, topics: topics.slice(0, TOPICS_SHOWN) }, { ...about, topics });
  }

  /** The attempt uses the token up, whatever comes of it. */
  async apply(token: string, actor: string): Promise<{ applied: Plan }> {
    const offer = await this.#offers.take(token);
    if (!offer) throw new Failure('not-found', 'The token is unknown, used or expired. Make a new plan');
    await this.#carryOut(offer.act, actor);
    return { applied: offer.plan };
  }

  async #carryOut(act: Act, actor: string): Promise<void> {
    const { jobs } = this.#site;
    if (act.action === 'reset-publisher') {
      await jobs.resetPublication(act.scope, actor);
      this.#publisher()?.wake();
    } else if (act.action === 'clear-retained') {
      await sendErrand(this.#site, this.#publisher(), { scope: act.scope, clear: { topics: act.topics, actor } });
    } else {
      const { jobOrderId, reason } = act;
      if (fingerprint(await this.#deletable(jobOrderId)) !== act.fingerprint) {
        throw new Failure('state-refuses', `The job order ${jobOrderId} has changed since the plan. Make a new one`);
      }
      const outcome = await jobs.deleteOrder(jobOrderId, actor, reason);
      if (outcome.reason !== null) throw new Failure('state-refuses', outcome.reason);
    }
  }

  async #offer(plan: Plan, act: Act): Promise<Offer> {
    const lifetimeMs = LIMITS.maintenancePlanSeconds * 1_000;
    const token = randomUUID();
    const expiresAt = new Date(this.#site.clock.now().wallMs + lifetimeMs).toISOString();
    await this.#offers.keep(token, { plan, act }, lifetimeMs);
    return { plan, token, expiresAt };
  }

  async #deletable(jobOrderId: string): Promise<StoredOrder> {
    const stored = await this.#site.jobs.order(jobOrderId);
    if (!stored) throw new Failure('not-found', `There is no job order ${jobOrderId}`);
    if (stored.batch === null || stored.hasResult) return stored;
    throw new Failure('state-refuses', `The batch of ${jobOrderId} has not ended. Stop or abort it first`);
  }
}
