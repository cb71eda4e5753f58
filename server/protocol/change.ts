/** Change control. `…` stands for `/documents/{kind}/{name}`. */
import type { Signature } from '../../engine/phase/io.ts';
import type { Credentials, DocumentSummary } from './index.ts';
import type { Pin } from './runs.ts';

export const VERSION_STATUSES = ['unapproved', 'submitted', 'approved', 'rejected', 'retired'] as const;
export type VersionStatus = (typeof VERSION_STATUSES)[number];

export type VersionAction = 'submit' | 'approve' | 'reject' | 'retire';

/** `POST …/versions/{n}/ACTION` answers with the `VersionStanding`, or with 409 where the status is not among `from`. */
export const VERSION_ACTIONS = {
  submit: { from: ['unapproved', 'rejected'], to: 'submitted' },
  approve: { from: ['unapproved', 'submitted'], to: 'approved' },
  reject: { from: ['unapproved', 'submitted'], to: 'rejected' },
  retire: { from: ['unapproved', 'submitted', 'approved', 'rejected'], to: 'retired' },
} as const satisfies Record<VersionAction, { from: readonly VersionStatus[]; to: VersionStatus }>;

export function statusAllows(status: VersionStatus, action: VersionAction): boolean {
  return VERSION_ACTIONS[action].from.some((from) => from === status);
}

/** `submit` takes only a comment, and needs `author`. The others are signed by a supervisor, whoever is signed in. */
export interface DecisionRequest {
  signature?: Credentials;
  /** Needed to reject or retire. */
  comment?: string;
  /** For `approve`: the templates that the signer was shown. If it would now pin others, the answer is 409. */
  pins?: Pin[];
}

/** One change of a version's status. */
export interface VersionDecision {
  status: Exclude<VersionStatus, 'unapproved'>;
  at: string;
  /** The signer, or who submitted it. */
  by: string;
  comment: string;
  /** Null for a submission. */
  signature: Signature | null;
}

/** The items of `GET /documents`, and the answers of `GET …` and `GET …/versions/{n}`, have this too. */
export interface WithStatus {
  status: VersionStatus;
}

/** The items of `GET …/versions`, newest first, and of `GET /approvals`: the submitted ones, oldest first. */
export interface VersionStanding extends DocumentSummary, WithStatus {
  /** Oldest first. */
  decisions: VersionDecision[];
  /** The templates that a recipe's approval pinned. It runs these on every unit, whatever is saved later. */
  pins: Pin[];
}

export interface ProposedPin extends Pin, WithStatus {
  author: string;
  /** The version that the recipe's `baseline` pinned, or else this template's own baseline. */
  baseline: number | null;
}

/** `GET …/versions/{n}/approval`: what a supervisor looks at before signing. */
export interface ApprovalProposal extends VersionStanding {
  /** The latest earlier version that is approved, to draw the difference from. */
  baseline: number | null;
  /** The templates that approval would pin, or did. Empty but for a recipe. */
  templates: ProposedPin[];
  /** Why nobody can approve it, a sentence each. Empty too where its status does not allow approval. */
  bars: string[];
  /** Those who cannot approve it: its author, and the authors of its templates that are not approved themselves. */
  authors: string[];
}

/** The items of `GET /batches/{id}/versions` and `GET /phases/{id}/versions`, as they stood when the run was created. */
export interface RunVersion extends Pin {
  approved: boolean;
  /** Its own approval, or that of the recipe which pinned it. */
  signature: Signature | null;
}
