import { ArrowLeft, ClipboardCheck, Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import type { JobResponse } from '../../engine/jobs/index.ts';
import type { JobRefusalItem, JobView } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { useTopic } from '../api/live.ts';
import { useResource } from '../api/use-resource.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { reviewAddress } from '../review/addresses.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { scopeAddress, stationPath } from './addresses.ts';
import { JobCommands } from './JobCommands.tsx';
import { OrderContent, ResponseContent } from './JobContent.tsx';
import { JobStateBadge } from './JobStateBadge.tsx';
import { RefusalTable } from './Refusals.tsx';
import { useJobList } from './use-job-list.ts';
import { WaitingReason } from './WaitingReason.tsx';
import './jobs.css';

interface JobPageProps {
  scope: string;
  id: string;
}

export default function JobPage({ scope, id }: JobPageProps): ReactElement {
  const live = useTopic('batches');
  // What a batch accepts changes as it passes through Holding, say, while its job's state does not.
  const revision = `${useTopic('jobs')?.revision} ${live?.map(({ state }) => state).join()}`;
  const { value: job, error } = useResource<JobView>(`/jobs/orders/${encodeURIComponent(id)}`, revision);
  const refusals = useJobList<JobRefusalItem>('refusals', { scope, jobOrderId: id });
  const gone = hasStatus(error, 404) || (job && job.scope !== scope);
  return (
    <Page>
      {gone ? (
        <RemovedJob scope={scope} id={id} />
      ) : (
        <>
          {job && <StoredJob job={job} message={live?.find((batch) => batch.id === job.batch)?.message} />}
          {(!job || error) && <Awaiting error={error} />}
        </>
      )}
      {refusals.items && refusals.items.length > 0 && (
        <Panel title="Refusals">
          <RefusalTable refusals={refusals.items} more={refusals.more} />
        </Panel>
      )}
    </Page>
  );
}

function StoredJob({ job, message }: { job: JobView; message: string | undefined }): ReactElement {
  return (
    <>
      <PageHeader
        title={`Order ${job.id}`}
        badges={
          <output aria-label="State">
            <JobStateBadge state={job.state} />
          </output>
        }
        subtitle={
          <>
            In {job.scope}. Stored by {job.storedBy} at <Time at={job.storedAt} />.
          </>
        }
        actions={
          <>
            <AllOrders scope={job.scope} />
            {job.batch && (
              <>
                {' '}
                <LinkButton href={batchAddress(job.batch)} icon={Layers}>
                  Open the batch
                </LinkButton>
                <LinkButton href={reviewAddress(job.batch)} icon={ClipboardCheck}>
                  Review the lot
                </LinkButton>
              </>
            )}
          </>
        }
      />
      <JobCommands job={job} />
      {job.waiting && (
        <Notice title="Why it has not started">
          <WaitingReason reason={job.waiting} />
        </Notice>
      )}
      {message && <Notice tone={job.state === 'Held' ? 'warning' : 'neutral'}>{message}</Notice>}
      {job.batchEndState === 'Stopped' && <Notice tone="warning">The batch was stopped before its end.</Notice>}
      <div className="job-columns">
        <Panel title="Order">
          <OrderContent order={job.order} />
        </Panel>
        <Panel title="Response" aside={!job.hasResult && <Badge>Not final</Badge>}>
          <ResponseContent response={job.response} />
        </Panel>
      </div>
    </>
  );
}

/** A response outlives its order, and the batch still links here. */
function RemovedJob({ scope, id }: JobPageProps): ReactElement {
  const { value: response } = useResource<JobResponse>(`${stationPath(scope)}/responses/${encodeURIComponent(id)}`);
  return (
    <>
      <PageHeader title={`Order ${id}`} actions={<AllOrders scope={scope} />} />
      <Notice>
        {scope} has no such order now. Cancel and Clear remove an order, and leave its batch and its response.
      </Notice>
      {response && (
        <Panel title="Response" aside={<JobStateBadge state={response.state} />}>
          <ResponseContent response={response} />
        </Panel>
      )}
    </>
  );
}

function AllOrders({ scope }: { scope: string }): ReactElement {
  return (
    <LinkButton href={scopeAddress(scope)} variant="quiet" icon={ArrowLeft}>
      All orders
    </LinkButton>
  );
}
