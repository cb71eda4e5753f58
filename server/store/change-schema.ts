import type { Signature } from '../../engine/phase/io.ts';
import type { Pin, VersionAction, VersionDecision } from '../protocol/index.ts';

/** An index into the site chain, whose entry says who decided and why. A version's last row is its status. */
export interface DecisionRow extends Pin {
  siteSeq: number;
  status: VersionDecision['status'];
}

export interface ChangeSchema {
  versionDecisions: DecisionRow;
}

export interface HashedPin extends Pin {
  textHash: string;
}

/** What is signed. It holds the outcome too, so that the signature of a rejection is none of an approval. */
export interface DecisionSubject extends HashedPin {
  status: VersionDecision['status'];
  comment: string;
  /** The templates under a recipe that is approved. */
  pins: HashedPin[];
}

export interface DecisionFact {
  type: `version-${VersionDecision['status']}`;
  subject: DecisionSubject;
  /** A submission has none. */
  signature?: Signature;
}

export type ChangeFact = DecisionFact | ({ type: 'decision-refused'; action: VersionAction; reason: string } & Pin);
