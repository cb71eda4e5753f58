import { RadioTower } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PublisherStatus, RebuildCause } from '../../server/protocol/index.ts';
import { useLink } from '../api/link.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Time } from '../ui/Time.tsx';

const CAUSES: Record<RebuildCause, string> = {
  'lease-taken': 'the lease was taken',
  'cursor-missing': 'it was new or reset',
  'stream-trimmed': 'it had fallen too far behind',
  refresh: 'a routine refresh',
  reconnected: 'the broker came back',
  failure: 'a write had failed',
  'topics-cleared': 'its topics were cleared',
};

export function PublisherPanel({ scope }: { scope: string }): ReactElement {
  // A broker goes away without a commit, so this is read again at each heartbeat.
  const serverMs = useLink((link) => link.serverMs);
  const { value: status, error } = useResource<PublisherStatus>('/jobs/publisher', serverMs);
  if (!status) return <Awaiting error={error} />;
  const { running, broker, connected, problem } = status;
  const lease = status.lease && Date.parse(status.lease.expiresAt) > serverMs ? status.lease : null;
  if (!running && !lease) {
    return (
      <EmptyState icon={RadioTower} title="Nothing is being published">
        To keep state topics for an MES, start a server with the role <code>publisher</code> and a broker in{' '}
        <code>bindings.machineryJobs.url</code>. Orders work without one.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="job-lead stack">
        {error && <Awaiting error={error} />}
        {running && !connected && (
          <Notice tone="warning" title={`${broker} cannot be reached`}>
            {problem && <p>{problem}</p>}
            The topics catch up when it is back.
          </Notice>
        )}
        <p className="live-value">
          {connected && `Connected to ${broker}. `}
          {lease ? `The lease is with ${lease.holder}.` : 'Nobody has the lease.'}
        </p>
      </div>
      <table className="table job-table">
        <thead>
          <tr>
            <th>Scope</th>
            <th className="number">Sequence</th>
            <th>Topics</th>
            <th>Last index</th>
            <th>Last rebuild</th>
          </tr>
        </thead>
        <tbody className="live-value">
          {status.scopes
            .filter((each) => !scope || each.scope === scope)
            .map(({ scope: name, sequence, cursor, lag, problem: fault, publishedAt, lastRebuild }) => (
              <tr key={name}>
                <td>{name}</td>
                <td className="number">{sequence}</td>
                <td>{fault ? <strong>{fault}</strong> : standing(cursor, lag, running && !connected)}</td>
                <td>{publishedAt && <Time at={publishedAt} />}</td>
                <td className="muted">
                  {lastRebuild && (
                    <>
                      <Time at={lastRebuild.at} /> · {CAUSES[lastRebuild.cause]}
                    </>
                  )}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </>
  );
}

function standing(cursor: number | null, lag: number, cutOff: boolean): string {
  if (cursor === null) return 'Not written yet';
  if (lag === 0) return cutOff ? 'Not known' : 'Up to date';
  return lag === 1 ? '1 change behind' : `${lag} changes behind`;
}
