import type { Signature } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import type { AdmissionWorkers } from '../library/admission.ts';
import { readRow } from '../library/versions.ts';
import {
  statusAllows,
  VERSION_ACTIONS,
  type ApprovalProposal,
  type Pin,
  type VersionAction,
  type VersionStanding,
} from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { DecisionSubject, HashedPin } from '../store/change-schema.ts';
import type { ReceiptRow } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { readStanding, standingOf } from './history.ts';
import { propose } from './proposal.ts';
import { capitalized, decisionsOn, nameVersion, pinOf, type Decision } from './status.ts';

interface ApprovalParts {
  store: Store;
  clock: Clock;
  workers: AdmissionWorkers;
}

export interface DecisionCall {
  action: VersionAction;
  version: Pin;
  actor: string;
  comment: string;
  /** The templates that the signer was shown. */
  shown?: Pin[];
  /** Not asked for a submission. */
  sign: (meaning: string, subject: DecisionSubject) => Promise<Signature>;
  receipt?: (standing: VersionStanding) => ReceiptRow | undefined;
}

function objectionTo(proposal: ApprovalProposal, signer: string, shown: Pin[] | undefined): string | undefined {
  const { author, authors, templates, bars } = proposal;
  const name = nameVersion(proposal);
  if (signer === author) return `${signer} is the author of ${name}, so another supervisor must approve it`;
  if (authors.includes(signer)) {
    const own = templates.filter((each) => each.author === signer && each.status !== 'approved').map(nameVersion);
    return `${signer} is the author of ${own.join(' and ')}, so another supervisor must approve that first, or ${name}`;
  }
  if (bars.length > 0) return `${capitalized(name)} cannot be approved. ${bars.join(' ')}`;
  const listed = (pins: Pin[]): string => pins.map(nameVersion).toSorted().join();
  if (shown && listed(shown) !== listed(templates))
    return `The templates under ${name} have changed since they were shown. Look at them again`;
  return undefined;
}

function whyNot(standing: VersionStanding, action: VersionAction): string | undefined {
  if (statusAllows(standing.status, action)) return undefined;
  const { to } = VERSION_ACTIONS[action];
  const stands = `${capitalized(nameVersion(standing))} is ${standing.status}`;
  return standing.status === to ? `${stands} already` : `${stands}, so it cannot be ${to}`;
}

/** Changes the status of versions. Its caller sees to it that nothing else is saved or decided meanwhile. */
export class Approvals {
  readonly #parts: ApprovalParts;

  constructor(parts: ApprovalParts) {
    this.#parts = parts;
  }

  propose(version: Pin): Promise<ApprovalProposal> {
    return propose(this.#parts.store.reads, this.#parts.workers, version);
  }

  async decide(call: DecisionCall): Promise<VersionStanding> {
    const { store, clock } = this.#parts;
    const { action, version, actor, comment } = call;
    const proposal = action === 'approve' ? await this.propose(version) : undefined;
    const standing = proposal ?? (await readStanding(store.reads, version));
    const status = VERSION_ACTIONS[action].to;
    const pins = await Promise.all((proposal?.templates ?? []).map((pin) => this.#hashed(pin)));
    const subject = { ...(await this.#hashed(version)), status, comment, pins };
    // Signed before it is judged, so that a refusal goes on the record under the name of whoever really tried.
    const signature = action === 'submit' ? undefined : await call.sign(`${capitalized(status)} a version`, subject);
    const act = { at: timestamp(clock), actor };

    const reason =
      whyNot(standing, action) ?? (proposal && signature && objectionTo(proposal, signature.user, call.shown));
    if (reason) {
      const refused = { type: 'decision-refused', ...pinOf(version), action, reason } as const;
      await store.write('audit', { at: act.at, actor: signature?.user ?? actor, ...refused });
      throw new Failure('approval-refuses', reason);
    }
    const decision: Decision = { ...act, type: `version-${status}`, subject, signature };
    const decided = standingOf(standing, [...(await decisionsOn(store.reads, version)), decision]);
    await store.write('decideVersion', decision, call.receipt?.(decided));
    return decided;
  }

  async #hashed(pin: Pin): Promise<HashedPin> {
    return { ...pinOf(pin), textHash: sha256((await readRow(this.#parts.store.reads, pin)).text) };
  }
}
