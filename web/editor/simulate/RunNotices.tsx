import type { ReactElement } from 'react';
import { showElapsed } from '../../ui/show.ts';
import { STATE_LOOKS } from '../../operate/StateBadge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import type { Live } from './session-store.ts';
import { useSession } from './use-simulator.ts';
import { Failure } from './Verb.tsx';
import { VirtualTime } from './VirtualTime.tsx';

/** Whatever is out of the ordinary about the run, or about the last thing that was asked of it. */
export function RunNotices({ live: { status, recording, halt } }: { live: Live }): ReactElement {
  const { setback, busy, replay } = useSession((state) => state);
  const { state, message, controlGap: gap, engineStalledSince } = status;
  const { fault } = recording.host.plant;
  return (
    <>
      {busy && <Notice tone="active">{busy.doing}…</Notice>}
      {setback && <Notice tone="warning">{setback}</Notice>}
      {halt && (
        <Notice tone="danger" title="The replay stopped here">
          <Failure failure={halt.failure} script={halt.script} />
          <Button size="small" onClick={() => replay(recording.stage, halt.script.toSpliced(halt.failure.verb, 1))}>
            Go on without it
          </Button>
        </Notice>
      )}
      {fault && (
        <Notice tone="danger" title="The unit’s model has failed, so time cannot pass">
          {fault}
        </Notice>
      )}
      {message && <Notice tone={STATE_LOOKS[state].tone} title={message} />}
      {gap && (
        <Notice title={`Last control gap: verdict ${gap.verdict}`}>
          Nothing was in control for {showElapsed(gap.seconds ?? 0)}, from <VirtualTime at={gap.from} /> to{' '}
          <VirtualTime at={gap.to} />.
          {status.restartNeeds.signature && ' In the plant, Restart would need a signature.'}
        </Notice>
      )}
      {engineStalledSince && (
        <Notice tone="warning" title="No progress">
          Stalled since <VirtualTime at={engineStalledSince} />.
        </Notice>
      )}
    </>
  );
}
