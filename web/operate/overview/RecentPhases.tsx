import { Workflow } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { PhaseSummary } from '../../../server/protocol/index.ts';
import { useList } from '../../api/use-list.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { Time } from '../../ui/Time.tsx';
import { StateBadge } from '../StateBadge.tsx';

export function RecentPhases({ revision }: { revision: string }): ReactElement {
  const { items, error, more } = useList<PhaseSummary>('/phases?limit=15', revision);
  return (
    <Panel title="Recent phases">
      <ErrorNotice error={error} />
      {items?.length === 0 && (
        <EmptyState icon={Workflow} title="No phase has run on its own yet">
          Start a phase on a free unit. Those of a batch are on its page.
        </EmptyState>
      )}
      {items && items.length > 0 && (
        <table className="table runs">
          <thead>
            <tr>
              <th>Phase</th>
              <th>Unit</th>
              <th>State</th>
              <th>Created</th>
              <th>By</th>
              <th>Message</th>
            </tr>
          </thead>
          <tbody>
            {items.map((phase) => (
              <tr key={phase.id}>
                <td>
                  <Link href={`/phases/${phase.id}`}>{phase.template}</Link>{' '}
                  <span className="muted">v{phase.templateVersion}</span>
                </td>
                <td>{phase.unit}</td>
                <td>
                  <StateBadge state={phase.state} />
                </td>
                <td>
                  <Time at={phase.createdAt} />
                </td>
                <td>{phase.createdBy}</td>
                <td className="muted">{phase.message}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ShowOlder more={more} />
    </Panel>
  );
}
