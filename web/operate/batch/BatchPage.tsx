import type { ReactElement } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { Topics } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { useTopic } from '../../api/live.ts';
import { useResource } from '../../api/use-resource.ts';
import { jobAddress } from '../../jobs/addresses.ts';
import { recordAddress, reviewAddress } from '../../review/addresses.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { NotFound } from '../../ui/NotFound.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { CommandBar } from '../phase/CommandBar.tsx';
import { leavePrompts, useBegunPrompts } from '../prompts/begun-prompts.ts';
import { ApartMark } from '../equipment/UnitLink.tsx';
import { RunMarks } from '../RunMarks.tsx';
import { batchAddress } from './addresses.ts';
import { BatchNotices } from './BatchNotices.tsx';
import { BatchRecord } from './BatchRecord.tsx';
import { BatchState } from './BatchState.tsx';
import { followedPath, trailTo } from './element-status.ts';
import { ElementTree } from './ElementTree.tsx';
import { ElementView } from './ElementView.tsx';
import { PhaseCount } from './PhaseCount.tsx';
import './batch.css';

interface BatchPageProps {
  id: string;
  /** The element on show. Without one, the page follows the running phase. */
  path: string | undefined;
}

export default function BatchPage({ id, path }: BatchPageProps): ReactElement {
  const batch = useTopic(`batch:${id}`);
  // A topic that does not exist is merely silent, so it takes a request to learn that.
  const { error } = useResource(batch ? null : `/batches/${encodeURIComponent(id)}`);
  if (batch) return <LiveBatch batch={batch} path={path} />;
  if (hasStatus(error, 404)) return <NotFound />;
  return (
    <Page>
      <Awaiting error={error} />
    </Page>
  );
}

function LiveBatch({ batch, path }: { batch: Topics[`batch:${string}`]; path: string | undefined }): ReactElement {
  const { id, status } = batch;
  const [, navigate] = useLocation();
  const [query] = useSearchParams();
  const readsRecord = query.has('tab');
  const chosen = path || (query.get('at') === 'recipe' ? '' : undefined);
  const followed = followedPath(status);
  // The page stays with someone who is answering, or they would never learn that another person was quicker.
  const answering = useBegunPrompts(({ begun }) => begun.find((prompt) => prompt.batch === id)?.path);
  const shown = chosen ?? answering ?? followed;
  const trail = trailTo(status.children, shown);
  if (!trail) return <NotFound />;
  const follow = (): void => {
    leavePrompts();
    navigate(batchAddress(id));
  };
  // To choose the running phase is to follow it on.
  const open = (next: string): void =>
    next === status.current && next === followed ? follow() : navigate(batchAddress(id, next));

  return (
    <div className="batch">
      <PageHeader
        title={`Lot ${batch.lotId}`}
        badges={
          <>
            {' '}
            <output className="batch-state" aria-label="State">
              <BatchState state={status.state} queued={status.queued !== null} />
            </output>
            {status.apart && <ApartMark />}
            <RunMarks path={`/batches/${id}`} createdBy={batch.createdBy} />
          </>
        }
        actions={
          <div className="batch-facts">
            {batch.scope && batch.jobOrderId && (
              <Link href={jobAddress(batch.scope, batch.jobOrderId)}>Order {batch.jobOrderId}</Link>
            )}
            <span>
              {batch.recipe} v{batch.recipeVersion}
            </span>
            <span className="live-value">
              {status.units.length === 0 ? (
                'Has no unit'
              ) : (
                <>
                  Has <strong>{status.units.join(' and ')}</strong>
                </>
              )}
            </span>
            <PhaseCount done={status.phasesDone} of={status.phases} state={status.state} />
            <Link href={reviewAddress(id)}>Review</Link>
            <Link href={recordAddress(id)}>Record</Link>
          </div>
        }
      />
      <CommandBar path={`/batches/${id}`} noun="batch" name={`lot ${batch.lotId}`} status={status} />
      <div className="batch-body">
        <div className="panel batch-tree">
          <ElementTree
            title={batch.recipe}
            state={status.state}
            elements={status.children}
            selected={shown}
            current={status.current}
            onSelect={open}
          />
        </div>
        <div className="batch-main">
          <BatchNotices batch={batch} shown={readsRecord ? null : shown} onFollow={follow} />
          {!readsRecord && (
            <ElementView
              batch={batch}
              trail={trail}
              onFollow={chosen === undefined && shown === followed ? null : follow}
              onOpen={open}
            />
          )}
          <BatchRecord batch={batch} element={trail.at(-1)} />
        </div>
      </div>
    </div>
  );
}
