import { ClipboardList, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { BatchSummary, JobSummary } from '../../server/protocol/index.ts';
import { useTopic } from '../api/live.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ShowOlder } from '../ui/ShowOlder.tsx';
import { Time } from '../ui/Time.tsx';
import { jobAddress } from './addresses.ts';
import { JobStateBadge } from './JobStateBadge.tsx';
import { useJobList } from './use-job-list.ts';
import { WaitingReason } from './WaitingReason.tsx';

export function OrderList({ scope, state }: { scope: string; state: string }): ReactElement {
  const { items, error, more } = useJobList<JobSummary>('orders', { scope, state });
  const running = new Map(useTopic('batches')?.map((batch) => [batch.id, batch]));
  if (!items) return <Awaiting error={error} />;
  if (items.length === 0) {
    return state ? (
      <EmptyState icon={SearchX} title="No order is in this state">
        Choose all states to see the others.
      </EmptyState>
    ) : (
      <EmptyState icon={ClipboardList} title="No orders">
        Store a new order, or send one from an MES. One that was turned down is under Refusals.
      </EmptyState>
    );
  }
  return (
    <>
      {error && <Awaiting error={error} />}
      <table className="table runs">
        <thead>
          <tr>
            <th>Order</th>
            {!scope && <th>Scope</th>}
            <th>Work Master</th>
            <th className="number">Priority</th>
            <th>State</th>
            <th>Stored</th>
            <th>Batch, or why there is none</th>
          </tr>
        </thead>
        <tbody>
          {items.map((job) => (
            <tr key={job.id}>
              <td>
                <Link href={jobAddress(job.scope, job.id)}>{job.id}</Link>
              </td>
              {!scope && <td>{job.scope}</td>}
              <td>{job.workMaster}</td>
              <td className="number">{job.priority}</td>
              <td>
                <JobStateBadge state={job.state} />
              </td>
              <td>
                <Time at={job.storedAt} />
              </td>
              <td className="muted">
                {job.batch ? (
                  <Link href={batchAddress(job.batch)}>{progressOf(job, running.get(job.batch))}</Link>
                ) : (
                  job.waiting && <WaitingReason reason={job.waiting} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowOlder more={more} />
    </>
  );
}

function progressOf({ batchEndState }: JobSummary, live: BatchSummary | undefined): string {
  return batchEndState ?? (live?.message || live?.progress?.title || 'Open the batch');
}
