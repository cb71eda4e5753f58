import { randomUUID } from 'node:crypto';
import type { Request } from '../../engine/phase/index.ts';
import { ACCEPTED, type Verdict } from '../../engine/verdict.ts';
import { timestamp } from '../clock.ts';
import { Failure } from '../failure.ts';
import type { JobCommand } from '../jobs/index.ts';
import type { UnitWait } from '../protocol/index.ts';
import { RECORD_HAS_GROWN } from '../review/objections.ts';
import { sealOf } from '../review/seal.ts';
import type { OrderAsRead } from '../store/job-reports.ts';
import { findReceipt } from '../store/receipts.ts';
import type { ReviewFact } from '../store/review-schema.ts';
import { fromJson, type RunOrigin } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import { awaitOutcome, keepingOutcome, OUTCOME, type Outcome, type ReceiptMaker, type ReceiptStub } from './callers.ts';
import type { Execution } from './execution.ts';
import type { HostedRun } from './hosted-run.ts';
import { BATCH_COMMANDS } from './job-tie.ts';
import type { Loader } from './loader.ts';
import type { HostParts } from './parts.ts';
import type { Plans, PlanText } from './plans.ts';
import { batchTarget, checkTarget, notFound, type Target } from './targets.ts';
import type { Draft, Tenure } from './tenure.ts';
import { NO_ENGINE, outOfReach, unitsSetToWork } from './vetoes.ts';

/** A template planned for a unit, or a recipe for the site. */
export interface Planned extends Omit<
  RunOrigin,
  'id' | 'lotId' | 'jobOrderId' | 'scope' | 'planHash' | 'createdAt' | 'createdBy'
> {
  plan: PlanText;
}

export interface Order extends Planned {
  lotId: string | null;
  parameters: Record<string, unknown>;
  actor: string;
}

/** The run is another node's, and nothing was done here. */
export class Elsewhere extends Error {}

/** What the desk needs of its host. */
export interface DeskHost {
  plans: Plans;
  loader: Loader;
  /** Throws while there is none. */
  tenure(): Tenure;
  viewOf<View>(target: Target<View>, origin: RunOrigin, execution: Execution): View;
  /** An act of review may have changed what is shown, and the jobs of these scopes. */
  reviewed(scopes: string[]): void;
}

/** Makes runs, and takes requests to those that this process owns. */
export class Desk {
  readonly #parts: HostParts;
  readonly #host: DeskHost;
  /** By the key of a receipt. */
  readonly #keyed = new Turns();

  constructor(parts: HostParts, host: DeskHost) {
    this.#parts = parts;
    this.#host = host;
  }

  draft({ plan: text, parameters, actor, ...fixed }: Order, job?: OrderAsRead): Verdict<Draft> {
    const [{ clock }, { plans }] = [this.#parts, this.#host];
    const plan = plans.parse(fixed.kind, text);
    const created = plan.create(parameters, actor, clock.now());
    if (!created.ok) return created;
    const made = { planHash: text.hash, createdAt: timestamp(clock), createdBy: actor };
    const origin = { id: randomUUID(), ...fixed, jobOrderId: job?.id ?? null, scope: job?.scope ?? null, ...made };
    const planText = plans.isStored(text.hash) ? undefined : text.text;
    return { ok: true, value: { ...created.value, origin, plan, planText } };
  }

  async create<View>(
    order: Order,
    targetOf: (id: string) => Target<View>,
    receipt?: ReceiptMaker<View>,
  ): Promise<Outcome<View>> {
    const draft = this.draft(order);
    if (!draft.ok) throw Failure.of(draft);
    const { origin, plan, execution } = draft.value;
    const outcome = await awaitOutcome(
      (callerFor) => this.#host.tenure().create(draft.value, callerFor),
      () => this.#host.viewOf(targetOf(origin.id), origin, execution),
      receipt,
    );
    this.#host.plans.markStored(origin.planHash, plan);
    return outcome;
  }

  launch(order: Order, job: OrderAsRead): Promise<void> | UnitWait[] | string {
    const { plant, cluster } = this.#parts;
    const draft = this.draft(order, job);
    if (!draft.ok) throw Failure.of(draft);
    const { origin, plan, execution } = draft.value;
    const problem = outOfReach(execution.firstRealUnits(), plant);
    if (problem) return problem;
    const tenure = this.#host.tenure();
    const { waits, admit } = tenure.launching(draft.value, job);
    if (waits.length > 0) return waits;
    if (!tenure.takesRuns) return cluster?.membership.serving('engine').length ? 'Waiting for its turn' : NO_ENGINE;
    if (!tenure.floor.open) return tenure.floor.run(() => this.#launchAgain(order, job));
    return awaitOutcome(
      (callerFor) => admit(callerFor(ACCEPTED)),
      () => null,
    ).then(() => this.#host.plans.markStored(origin.planHash, plan));
  }

  #launchAgain(order: Order, job: OrderAsRead): Promise<void> {
    const started = this.launch(order, job);
    if (started instanceof Promise) return started;
    throw new Failure('version-conflict', 'Another run took its units first. Nothing was done');
  }

  /**
   * In a cluster a request can outlive the node that sent it, and its caller's next try can arrive while it still waits
   * here. `work` is for the first of them, and must store the receipt.
   */
  once<Result>(stub: ReceiptStub | undefined, work: () => Promise<Result>): Promise<Result> {
    const { store, clock, cluster } = this.#parts;
    if (!stub || !cluster) return work();
    return this.#keyed.take(stub.key, async () => {
      const earlier = await findReceipt(store.reads, stub, timestamp(clock));
      return earlier ? fromJson<Result>(earlier.body) : work();
    });
  }

  commandJob(batch: string, ordered: JobCommand, stub?: ReceiptStub): Promise<Outcome<null>> {
    const { operation, actor, comment: reason } = ordered;
    const command = BATCH_COMMANDS[operation];
    if (!command) throw new Error(`A batch takes no ${operation}`);
    const request = { kind: 'command', command, actor, reason } as const;
    return this.#withRun(batchTarget(batch), request, (tenure, hosted) =>
      awaitOutcome(
        (callerFor) => tenure.request(hosted, request, callerFor, ordered),
        () => null,
        keepingOutcome(stub),
      ),
    );
  }

  request<View>(target: Target<View>, request: Request, stub?: ReceiptStub): Promise<Outcome<View>> {
    const { path } = target;
    const { real } = this.#parts.plant;
    const submit = (tenure: Tenure, hosted: HostedRun): Promise<Outcome<View>> =>
      awaitOutcome(
        (callerFor) => tenure.request(hosted, path === null ? request : { ...request, path }, callerFor),
        () => this.#host.viewOf(target, hosted.origin, hosted.execution),
        keepingOutcome(stub),
      );
    return this.#withRun(target, request, (tenure, hosted) => {
      // Just after an approval or a start of the server, a unit that is still being connected is no reason to refuse.
      const connecting = real.firstConnections(unitsSetToWork(hosted, request).flat());
      return connecting ? connecting.then(() => this.#withRun(target, request, submit)) : submit(tenure, hosted);
    });
  }

  /** Gives the objections, if nothing was stored. No command can undo the lot meanwhile. */
  async keepReviewAct(fact: ReviewFact, stub?: ReceiptStub): Promise<string[]> {
    const { store, cluster } = this.#parts;
    const { run } = fact.subject;
    // Only the owner can keep commands away.
    if (cluster && (await this.#host.loader.ownerIsAnother(run))) {
      if ((await this.#host.loader.load(run)) === 'elsewhere') throw new Elsewhere();
      await this.#host.tenure().durable();
    }
    return this.#host.loader.turns.take(run, async () => {
      const hosted = this.#host.loader.hosted(run);
      if (fact.type === 'lot-released' && hosted?.settled === false) return [RECORD_HAS_GROWN];
      const batch = hosted?.origin.kind === 'batch' ? hosted : undefined;
      if (batch) batch.seal = 'signing';
      let kept = { objections: [] as string[], scopes: [] as string[] };
      try {
        const receipt = stub && { ...stub, status: OUTCOME, body: JSON.stringify([]) };
        const written = await store.write('keepReviewAct', fact, { node: cluster?.id, receipt });
        if (!written) throw new Elsewhere();
        kept = written;
      } finally {
        if (batch) batch.seal = await sealOf(store.reads, run);
        this.#host.reviewed(kept.scopes);
      }
      return kept.objections;
    });
  }

  /** `work` has the floor if the request may take units. */
  async #withRun<Result>(
    target: Target<unknown>,
    request: Request,
    work: (tenure: Tenure, hosted: HostedRun) => Promise<Result>,
  ): Promise<Result> {
    const { run } = target;
    const found = this.#host.tenure().runs.has(run) ? 'loaded' : await this.#host.loader.load(run);
    if (found !== 'loaded') throw found === 'missing' ? notFound(target) : new Elsewhere();
    const tenure = this.#host.tenure();
    const hosted = tenure.runs.get(run);
    if (!hosted)
      throw new Failure('internal', `The ${target.noun} ${target.id} could not be loaded; its alarm says why`);
    checkTarget(target, hosted.origin, () => hosted.plan);
    if (tenure.floor.open || !this.#mayTakeUnits(hosted, request)) return work(tenure, hosted);
    hosted.awaitedReplies++;
    return tenure.floor.run(() => {
      hosted.awaitedReplies--;
      return this.#withRun(target, request, work);
    });
  }

  /** A batch that starts only asks for its units, but its answer should show what came of that. */
  #mayTakeUnits({ execution }: HostedRun, request: Request): boolean {
    if (request.kind === 'command' && request.command === 'Start') return true;
    return execution.unitsNeededBy(request, this.#parts.plant).length > 0;
  }
}
