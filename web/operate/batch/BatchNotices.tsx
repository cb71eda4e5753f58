import type { ReactElement } from 'react';
import type { BatchStatus } from '../../../engine/batch/status-types.ts';
import type { BatchView, UnitWait } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Age } from '../Age.tsx';
import { StatusNotices } from '../phase/StatusNotices.tsx';
import { elementAt, titleOf } from './element-status.ts';
import { RunLink } from './RunLink.tsx';

interface BatchNoticesProps {
  batch: BatchView;
  /** The path of the element on show, if any is. */
  shown: string | null;
  onFollow: () => void;
}

/** Why the batch does not move, whichever element is on show. The running phase's own panel says what concerns it. */
export function BatchNotices({ batch, shown, onFollow }: BatchNoticesProps): ReactElement {
  const { status } = batch;
  const current = status.current === null ? undefined : elementAt(status.children, status.current);
  const toldByPhase = shown === status.current && current?.state !== 'Idle';
  const toldBelow = status.state === 'Running' && (status.queued !== null || status.awaitsAdvance);
  const [prompt] = status.prompts;
  const [result] = status.awaitedResults;
  const request = prompt ? `A prompt is open: ${prompt.text}` : result && `Waiting for the result ${result.name}`;
  return (
    <>
      {!toldByPhase && <StatusNotices status={toldBelow ? { ...status, message: '' } : status} />}
      {status.queued && <Queue queued={status.queued} waits={batch.waits} asking={status.state === 'Running'} />}
      {status.awaitsAdvance && current && (
        <Notice tone="active" title={`Press Advance to start “${titleOf(current)}”`} />
      )}
      {request && !toldByPhase && (
        <Notice
          tone="active"
          title={request}
          action={
            <Button onClick={onFollow} size="small">
              Go to the phase
            </Button>
          }
        />
      )}
    </>
  );
}

interface QueueProps {
  queued: NonNullable<BatchStatus['queued']>;
  waits: UnitWait[];
  asking: boolean;
}

const OBSTACLES: Record<UnitWait['why'], [before: string, after: string]> = {
  held: ['is in use by', ''],
  promised: ['goes first to', ', which has waited longer'],
  deadlock: ['is kept free for', ', as otherwise each would wait for the other for ever'],
};

function Queue({ queued: { units, unitClass, since }, waits, asking }: QueueProps): ReactElement {
  const wanted = unitClass === null ? units.join(' and ') : `a unit of class ${unitClass}`;
  return (
    <Notice
      title={
        <>
          Waiting for {wanted} · <Age since={since} />
        </>
      }
    >
      <ul>
        {waits.map(({ unit, why, run }) => (
          <li key={`${unit} ${run.id}`} className="live-value">
            {unit} {OBSTACLES[why][0]} <RunLink run={run} /> ({run.state}){OBSTACLES[why][1]}.
          </li>
        ))}
      </ul>
      {asking ? 'It goes on by itself when its turn comes.' : 'It keeps its place, but others pass it meanwhile.'}
    </Notice>
  );
}
