import { FileText, Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { BatchReview, BatchView } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { useTopic } from '../api/live.ts';
import { useResource } from '../api/use-resource.ts';
import { jobAddress } from '../jobs/addresses.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { useOutputs } from '../operate/batch/use-outputs.ts';
import { usePinned } from '../operate/batch/use-pinned.ts';
import { RunMarks } from '../operate/RunMarks.tsx';
import { StateBadge } from '../operate/StateBadge.tsx';
import { Awaiting } from '../ui/Awaiting.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Facts, valuesOf } from '../ui/Facts.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { showQuantity, withoutNoise } from '../ui/show.ts';
import { Time } from '../ui/Time.tsx';
import { recordAddress } from './addresses.ts';
import { Decision } from './Decision.tsx';
import { Exceptions } from './Exceptions.tsx';
import { useChanges } from './use-changes.ts';
import './review.css';

/** Review by exception: what departed from the recipe, beside the decision that waits for it. */
export default function LotPage({ id }: { id: string }): ReactElement {
  const path = `/batches/${encodeURIComponent(id)}`;
  const batch = useTopic(`batch:${id}`);
  const { revision, decide } = useChanges();
  const { value: review, error } = useResource<BatchReview>(`${path}/review`, `${revision} ${batch?.journalSeq}`);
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
      <ErrorNotice error={error} />
      <div className="review-columns">
        <Exceptions review={review} revision={revision} decide={decide} />
        <div className="stack">
          <Decision review={review} decide={decide} />
          {batch && <Outcome batch={batch} />}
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

/** What was asked for, and what came of it. */
function Outcome({ batch }: { batch: BatchView }): ReactElement {
  const { parameters } = usePinned(batch, []);
  const outputs = useOutputs(batch.status.children, batch.pins);
  return (
    <>
      <Facts title="Parameters" facts={valuesOf(parameters, batch.status.parameters, 'not given')} />
      <Facts
        title="Outputs"
        facts={outputs.map(({ name, value, spec = {} }) => [name, showQuantity(withoutNoise(value), spec)])}
      />
    </>
  );
}
