import type { ReactElement } from 'react';
import { describeApart } from '../../../engine/phase/apart.ts';
import { Notice } from '../../ui/Notice.tsx';
import { showCause } from '../../ui/show.ts';
import { Time } from '../../ui/Time.tsx';
import { Age } from '../Age.tsx';
import { GapAccount } from '../GapAccount.tsx';
import { STATE_LOOKS } from '../StateBadge.tsx';
import type { RunStatus } from './run-status.ts';

/** Whatever is out of the ordinary about a phase or a batch. */
export function StatusNotices({ status }: { status: RunStatus }): ReactElement {
  const { state, controlGap, engineStalledSince, restartNeeds, apart, readBack } = status;
  // Being apart ends the message, and has a notice of its own.
  const message = apart ? status.message.replace(describeApart(apart), '').replace(/; $/, '') : status.message;
  const heldByGap = controlGap !== null && restartNeeds.signature;
  return (
    <>
      {apart && (
        <Notice
          tone="danger"
          title={
            <>
              Cut off from the equipment · <Age since={apart.since} />
            </>
          }
        >
          <p>{showCause(apart.cause)}.</p>
          <p>
            The phase stands still, and the edge runtime may be holding the unit by itself. What it did is shown when
            the link is back. Hold and Stop wait for that too, and Abort does not.
          </p>
        </Notice>
      )}
      {message && (
        <Notice tone={STATE_LOOKS[state].tone} title={message}>
          {heldByGap && (
            <>
              <GapAccount gap={controlGap} /> Restart needs a signature.
            </>
          )}
        </Notice>
      )}
      {readBack && (
        <Notice tone="warning" title="Checking that the equipment is as the phase left it">
          {showCause(readBack)}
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
