import { Ban, PackageCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { BatchReview } from '../../server/protocol/index.ts';
import { useObstacle } from '../api/session.ts';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { Panel } from '../ui/Page.tsx';
import { SignDialog } from '../ui/SignDialog.tsx';
import { DispositionBadge } from './badges.tsx';
import { Signed } from './Signed.tsx';
import type { Decide } from './use-changes.ts';

export function Decision({ review, decide }: { review: BatchReview; decide: Decide }): ReactElement {
  const { id, lotId, jobOrderId, disposition, decision, obstacles, exceptionCount } = review;
  // A release is for the record as it was read when the dialog opened.
  const [signing, setSigning] = useState<{ verb: 'release' | 'reject'; journalHead?: string } | null>(null);
  const obstacle = useObstacle('review');
  const reviewed = exceptionCount === 0 ? 'It has no exceptions.' : 'Every exception is signed off.';
  const ready = `The batch is ${review.endState}. ${reviewed}`;
  const dialog =
    signing?.verb === 'release'
      ? ({
          title: `Release lot ${lotId}?`,
          description: `${ready} A release is final${jobOrderId ? `, and closes order ${jobOrderId}` : ''}.`,
          comment: 'optional',
        } as const)
      : ({
          title: `Reject lot ${lotId}?`,
          description: 'It can then never be released. This is final, and does not stop a batch that still runs.',
          comment: 'required',
          danger: true,
        } as const);
  return (
    <Panel title="Decision" aside={<DispositionBadge disposition={disposition} />}>
      <div className="panel-body stack">
        {decision ? (
          <Signed {...decision} />
        ) : (
          <>
            <p>{obstacles.join(' ') || ready}</p>
            <div className="row">
              <GuardedButton
                variant="primary"
                icon={PackageCheck}
                obstacle={obstacle ?? obstacles[0] ?? null}
                onClick={() => setSigning({ verb: 'release', journalHead: review.journalHead })}
              >
                Release the lot
              </GuardedButton>
              <GuardedButton
                icon={Ban}
                explainAt="end"
                obstacle={obstacle}
                onClick={() => setSigning({ verb: 'reject' })}
              >
                Reject the lot
              </GuardedButton>
            </div>
          </>
        )}
      </div>
      {signing && (
        <SignDialog
          {...dialog}
          action={signing.verb}
          permission="review"
          onSign={(signed) => decide(`/batches/${id}/${signing.verb}`, { ...signed, journalHead: signing.journalHead })}
          onClose={() => setSigning(null)}
        />
      )}
    </Panel>
  );
}
