import { CircleSlash } from 'lucide-react';
import type { ReactElement } from 'react';
import type { JobRefusalItem } from '../../server/protocol/index.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ShowOlder } from '../ui/ShowOlder.tsx';
import { Time } from '../ui/Time.tsx';
import { useJobList } from './use-job-list.ts';

export function Refusals({ scope }: { scope: string }): ReactElement {
  const { items, error, more } = useJobList<JobRefusalItem>('refusals', { scope });
  if (!items) return <Awaiting error={error} />;
  if (items.length === 0) {
    return (
      <EmptyState icon={CircleSlash} title="Nothing has been refused">
        When an MES gets any status but Success, look here for the reason.
      </EmptyState>
    );
  }
  return <RefusalTable refusals={items} more={more} />;
}

interface RefusalTableProps {
  refusals: JobRefusalItem[];
  more: (() => void) | null;
}

export function RefusalTable({ refusals, more }: RefusalTableProps): ReactElement {
  return (
    <>
      <table className="table job-table">
        <thead>
          <tr>
            <th>Time</th>
            <th>Call</th>
            <th>Scope</th>
            <th>From</th>
            <th>Status</th>
            <th>Reason</th>
          </tr>
        </thead>
        <tbody>
          {refusals.map(({ seq, at, operation, jobOrderId, scope, actor, status, reason, comment }) => (
            <tr key={seq}>
              <td>
                <Time at={at} />
              </td>
              <td className="job-name">
                {operation} <strong>{jobOrderId}</strong>
              </td>
              <td>{scope}</td>
              <td className="job-name">{actor}</td>
              <td className="job-word">{status}</td>
              <td className="job-reason">
                {reason}
                {comment && <p className="muted">Comment: {comment}</p>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowOlder more={more} />
    </>
  );
}
