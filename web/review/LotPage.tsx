import { FileText, Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { BatchRecord, BatchReview } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { useTopic } from '../api/live.ts';
import { useResource } from '../api/use-resource.ts';
import { jobAddress } from '../jobs/addresses.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { RunMarks } from '../operate/RunMarks.tsx';
import { StateBadge } from '../operate/StateBadge.tsx';
import { Awaiting } from '../ui/Awaiting.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { Causes, ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { recordAddress } from './addresses.ts';
import { Decision } from './Decision.tsx';
import { Exceptions } from './Exceptions.tsx';
import { Outcome } from './Outcome.tsx';
import { useChanges } from './use-changes.ts';
import './review.css';

/** Review by exception: what departed from the recipe, beside the decision that waits for it. */
export default function LotPage({ id }: { id: string }): ReactElement {
  const path = `/batches/${encodeURIComponent(id)}`;
  const batch = useTopic(`batch:${id}`);
  const { revision, decide } = useChanges();
  const { value: review, error } = useResource<BatchReview>(`${path}/review`, `${revision} ${batch?.journalSeq}`);
  // The record is costly to build, and its values change only as phases begin and end.
  const record = useResource<BatchRecord>(
    batch ? `${path}/record` : null,
    `${batch?.status.current} ${batch?.status.endedAt}`,
  );
  const chainFaults = record.value?.chainFaults ?? [];
  if (hasStatus(error, 404)) return <NotFound />;
  if (!review) {
    return (
      <Page>
        <Awaiting error={error} />
      </Page>
    );
  }
  return (
    <Page>
      <PageHeader
        title={`Review of lot ${review.lotId}`}
        badges={
          <>
            <StateBadge state={review.endState ?? review.state} />
            <RunMarks path={path} createdBy={review.createdBy} />
          </>
        }
        subtitle={<Origin review={review} />}
        actions={
          <>
            <LinkButton href={batchAddress(id)} icon={Layers}>
              Open the batch
            </LinkButton>
            <LinkButton href={recordAddress(id)} icon={FileText}>
              Batch record
            </LinkButton>
          </>
        }
      />
      <ErrorNotice error={error ?? record.error} />
      {chainFaults.length > 0 && (
        <Notice tone="danger" title="The record of this lot does not verify">
          <Causes causes={chainFaults} />
        </Notice>
      )}
      <div className="review-columns">
        <Exceptions review={review} revision={revision} decide={decide} />
        <div className="stack">
          <Decision review={review} decide={decide} />
          {record.value && <Outcome record={record.value} />}
        </div>
      </div>
    </Page>
  );
}

function Origin({ review }: { review: BatchReview }): ReactElement {
  const { recipe, recipeVersion, unit, scope, jobOrderId, createdAt, endedAt } = review;
  return (
    <>
      {recipe} v{recipeVersion}
      {unit && ` on ${unit}`} · created <Time at={createdAt} />
      {endedAt && (
        <>
          {' '}
          · ended <Time at={endedAt} />
        </>
      )}
      {scope && jobOrderId && (
        <>
          {' '}
          · <Link href={jobAddress(scope, jobOrderId)}>Order {jobOrderId}</Link>
        </>
      )}
    </>
  );
}
