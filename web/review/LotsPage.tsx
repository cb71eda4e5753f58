import { ClipboardCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Page as Listed, ReviewSummary, RuledGap } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { StateBadge } from '../operate/StateBadge.tsx';
import { Badge } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { DemoMark } from '../ui/marks.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { SignatureLine } from '../ui/SignatureLine.tsx';
import { Time } from '../ui/Time.tsx';
import { useListSearch } from '../ui/use-list-search.tsx';
import { reviewAddress } from './addresses.ts';
import { Unreadable } from './badges.tsx';
import { Queue } from './Queue.tsx';
import { useChanges } from './use-changes.ts';

const TABS = [
  {
    id: 'pending',
    label: 'To decide',
    path: '/reviews?disposition=Pending',
    empty: { title: 'No lot waits for a decision', advice: 'Start a batch, and its lot is listed here.' },
  },
  {
    id: 'released',
    label: 'Released',
    path: '/reviews?disposition=Released',
    empty: { title: 'No lot has been released', advice: 'Open a lot, sign off its exceptions and release it.' },
  },
  {
    id: 'rejected',
    label: 'Rejected',
    path: '/reviews?disposition=Rejected',
    empty: {
      title: 'No lot has been rejected',
      advice: 'Reject a lot, or one of its control gaps, and it is listed here.',
    },
  },
] as const;

export default function LotsPage(): ReactElement {
  const { revision } = useChanges();
  const search = useListSearch('Search the lots');
  return (
    <Page>
      <PageHeader
        title="Lots"
        subtitle="Each opens on what departed from its recipe. Newest first."
        actions={search.box}
      />
      <OpenGaps revision={revision} />
      <Queue
        label="Lots"
        icon={ClipboardCheck}
        tabs={TABS}
        search={search}
        columns={['Lot', 'Recipe', 'State', 'Ended', 'Exceptions', 'Decision']}
        cells={cellsOf}
        revision={revision}
      />
    </Page>
  );
}

/** The gap of a lone phase belongs to no lot, and would otherwise go unseen from here. */
function OpenGaps({ revision }: { revision: string }): ReactElement | null {
  const { value: gaps } = useResource<Listed<RuledGap>>('/control-gaps?open=true', revision);
  if (!gaps?.items.length) return null;
  const count = `${gaps.next === null ? '' : 'More than '}${gaps.items.length}`;
  return (
    <Notice
      tone="warning"
      title={count === '1' ? '1 control gap is open' : `${count} control gaps are open`}
      action={
        <LinkButton href="/control-gaps" size="small">
          See the gaps
        </LinkButton>
      }
    />
  );
}

function cellsOf(lot: ReviewSummary): ReactElement {
  return (
    <>
      <td>
        <Link href={reviewAddress(lot.id)}>{lot.lotId}</Link> {lot.demo && <DemoMark />}
      </td>
      <td>
        {lot.recipe} <span className="muted">v{lot.recipeVersion}</span>
      </td>
      <td>
        <StateBadge state={lot.endState ?? lot.state} />
      </td>
      <td>{lot.endedAt ? <Time at={lot.endedAt} /> : <span className="muted">Not yet</span>}</td>
      <td>{exceptionsOf(lot)}</td>
      <td>{decisionOf(lot)}</td>
    </>
  );
}

function exceptionsOf({ exceptionCount, openCount }: ReviewSummary): ReactElement | string {
  if (openCount === 0) return exceptionCount === 0 ? 'None' : `${exceptionCount} signed off`;
  return (
    <Badge tone="warning">
      {openCount} of {exceptionCount} open
    </Badge>
  );
}

function decisionOf({ damage, decision, obstacles: [obstacle] }: ReviewSummary): ReactElement {
  if (damage !== undefined) return <Unreadable damage={damage} />;
  if (decision) return <SignatureLine signature={decision.signature} />;
  return obstacle ? <span className="muted">{obstacle}</span> : <strong>Ready to release</strong>;
}
