import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import { JOB_TOP_STATES } from '../../engine/jobs/index.ts';
import type { JobScope } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useTopic } from '../api/live.ts';
import { useResource } from '../api/use-resource.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Select } from '../ui/Field.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { TOP_STATE_WORDS } from './JobStateBadge.tsx';
import { OrderList } from './OrderList.tsx';
import { PublisherPanel } from './PublisherPanel.tsx';
import { Refusals } from './Refusals.tsx';
import { Stations } from './Stations.tsx';
import './jobs.css';

const TABS = [
  { id: 'orders', label: 'Orders' },
  { id: 'refusals', label: 'Refusals' },
  { id: 'station', label: 'Configuration' },
  { id: 'publisher', label: 'Publisher' },
] as const;

/** `?tab=`, `?scope=` and `?state=` hold the choices, so that a link can make them. */
export default function JobsPage(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const choose = (field: string, value: string): void =>
    setQuery({ ...Object.fromEntries(query), [field]: value }, { replace: true });
  const { value: scopes } = useResource('/jobs/scopes', useTopic('jobs')?.revision, getAll<JobScope>);
  const tab = TABS.find(({ id }) => id === query.get('tab'))?.id ?? 'orders';
  const scope = query.get('scope') ?? '';
  const state = JOB_TOP_STATES.find((each) => each === query.get('state')) ?? '';

  const filters = (
    <div className="job-filters">
      {tab === 'orders' && (
        <Select aria-label="State" value={state} onChange={(event) => choose('state', event.target.value)}>
          <option value="">All states</option>
          {JOB_TOP_STATES.map((each) => (
            <option key={each} value={each}>
              {TOP_STATE_WORDS[each]}
            </option>
          ))}
        </Select>
      )}
      <Select aria-label="Scope" value={scope} onChange={(event) => choose('scope', event.target.value)}>
        <option value="">All scopes</option>
        {scope && !scopes?.some((each) => each.scope === scope) && <option>{scope}</option>}
        {scopes?.map((each) => (
          <option key={each.scope}>{each.scope}</option>
        ))}
      </Select>
    </div>
  );

  return (
    <Page>
      <PageHeader
        title="Jobs"
        subtitle="Orders from an MES or a supervisor, newest first. Each runs as one batch."
        actions={
          <LinkButton href={`/jobs/new?scope=${encodeURIComponent(scope)}`} variant="primary" icon={Plus}>
            New order
          </LinkButton>
        }
      />
      <div className="panel jobs">
        <Tabs label="Jobs" tabs={TABS} value={tab} onChange={(id) => choose('tab', id)} aside={filters}>
          {tab === 'orders' && <OrderList scope={scope} state={state} />}
          {tab === 'refusals' && <Refusals scope={scope} />}
          {tab === 'station' && scopes && <Stations scopes={scopes.filter((each) => !scope || each.scope === scope)} />}
          {tab === 'publisher' && <PublisherPanel scope={scope} />}
        </Tabs>
      </div>
    </Page>
  );
}
