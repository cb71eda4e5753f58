import type { ReactElement } from 'react';
import type { GapEvidence } from '../../server/protocol/index.ts';
import { hasStatus } from '../api/api-error.ts';
import { useResource } from '../api/use-resource.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { DemoMark } from '../ui/marks.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { reviewAddress } from './addresses.ts';
import { RulingBadge } from './badges.tsx';
import { Followed } from './Followed.tsx';
import { GapFacts } from './GapFacts.tsx';
import { GapTrend } from './GapTrend.tsx';
import { gapTitle, Rulings } from './Rulings.tsx';
import { useChanges } from './use-changes.ts';
import './review.css';

export default function GapPage({ id }: { id: string }): ReactElement {
  const { revision, decide } = useChanges();
  const { value: gap, error } = useResource<GapEvidence>(`/control-gaps/${encodeURIComponent(id)}`, revision);
  if (hasStatus(error, 404)) return <NotFound />;
  if (!gap) {
    return (
      <Page>
        <Awaiting error={error} />
      </Page>
    );
  }
  return (
    <Page>
      <PageHeader
        title={`Control gap in ${gapTitle(gap)}`}
        badges={gap.demo && <DemoMark />}
        subtitle={
          gap.lotId === null
            ? 'A phase on its own, of no lot.'
            : [`Lot ${gap.lotId}`, gap.path].filter(Boolean).join(' · ')
        }
        actions={
          <>
            {gap.phase === gap.batch ? (
              <LinkButton href={batchAddress(gap.batch)}>Open the batch</LinkButton>
            ) : (
              <LinkButton href={`/phases/${gap.phase}`}>Open the phase</LinkButton>
            )}
            {gap.batch && <LinkButton href={reviewAddress(gap.batch)}>Review the lot</LinkButton>}
          </>
        }
      />
      <ErrorNotice error={error} />
      <div className="review-columns">
        <div className="stack">
          <Panel title="What happened">
            <div className="panel-body stack">
              <GapFacts gap={gap} />
              <Followed entries={gap.followed} />
            </div>
          </Panel>
          <Panel title="Before and after">
            <GapTrend gap={gap} revision={revision} />
          </Panel>
        </div>
        <Panel title="Ruling" aside={<RulingBadge gap={gap} />}>
          <div className="panel-body stack">
            {gap.open && (
              <p className="muted small">
                Accept closes the gap, investigate keeps it open, and reject bars the release of its lot.
              </p>
            )}
            <Rulings gap={gap} decide={decide} />
          </div>
        </Panel>
      </div>
    </Page>
  );
}
