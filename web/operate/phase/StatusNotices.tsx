import type { ReactElement } from 'react';
import { Notice } from '../../ui/Notice.tsx';
import { Time } from '../../ui/Time.tsx';
import { GapAccount } from '../GapAccount.tsx';
import { STATE_LOOKS } from '../StateBadge.tsx';
import type { RunStatus } from './run-status.ts';

/** Whatever is out of the ordinary about a phase or a batch. */
export function StatusNotices({ status }: { status: RunStatus }): ReactElement {
  const { state, message, controlGap, engineStalledSince, restartNeeds } = status;
  const heldByGap = controlGap !== null && restartNeeds.signature;
  return (
    <>
      {message && (
        <Notice tone={STATE_LOOKS[state].tone} title={message}>
          {heldByGap && (
            <>
              <GapAccount gap={controlGap} /> Restart needs a signature.
            </>
          )}
        </Notice>
      )}
      {controlGap && !heldByGap && (
        <Notice title={`There was a control gap, with the verdict ${controlGap.verdict}`}>
          <GapAccount gap={controlGap} />
        </Notice>
      )}
      {engineStalledSince && (
        <Notice tone="warning" title="No progress">
          Stalled since <Time at={engineStalledSince} />. See what the active steps are waiting for.
        </Notice>
      )}
    </>
  );
}
