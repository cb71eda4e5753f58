import type { ReactElement } from 'react';
import type { VersionDecision, VersionStanding } from '../../server/protocol/index.ts';
import { Notice } from '../ui/Notice.tsx';
import { SignatureLine } from '../ui/SignatureLine.tsx';
import { Time } from '../ui/Time.tsx';
import { STATUSES } from './StatusBadge.tsx';
import './change.css';

export function Decision({
  decision: { status, by, at, comment, signature },
}: {
  decision: VersionDecision;
}): ReactElement {
  return (
    <>
      {signature ? (
        <SignatureLine signature={signature} />
      ) : (
        <>
          {STATUSES[status].word} by {by} · <Time at={at} withDate />
        </>
      )}
      {comment && <p className="decision-comment">{comment}</p>}
    </>
  );
}

export function Decisions({ of }: { of: VersionStanding }): ReactElement {
  return (
    <ol className="decisions">
      {of.decisions.map((decision, index) => (
        <li key={index}>
          <Decision decision={decision} />
        </li>
      ))}
    </ol>
  );
}

export function RejectionNotice({ of }: { of: VersionStanding }): ReactElement | null {
  const last = of.decisions.at(-1);
  if (last?.status !== 'rejected') return null;
  return (
    <Notice tone="warning">
      <Decision decision={last} />
    </Notice>
  );
}
