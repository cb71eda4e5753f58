import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { RuledGap } from '../../server/protocol/index.ts';
import { DemoMark } from '../ui/marks.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { showElapsed } from '../ui/show.ts';
import { Time } from '../ui/Time.tsx';
import { gapAddress } from './addresses.ts';
import { RulingBadge, VerdictBadge } from './badges.tsx';
import { Queue } from './Queue.tsx';
import { gapTitle } from './Rulings.tsx';
import { useChanges } from './use-changes.ts';

const TABS = [
  {
    id: 'open',
    label: 'Open',
    path: '/control-gaps?open=true',
    empty: {
      title: 'No control gaps to rule on',
      advice: 'If the server stops or freezes under a running phase, the gap is listed here.',
    },
  },
  {
    id: 'closed',
    label: 'Closed',
    path: '/control-gaps?open=false',
    empty: { title: 'No closed control gaps', advice: 'Accept or reject an open gap, and it is listed here.' },
  },
] as const;

export default function ControlGapsPage(): ReactElement {
  const { revision } = useChanges();
  return (
    <Page>
      <PageHeader
        title="Control gaps"
        subtitle="Each time that a running phase went unwatched, whatever the verdict, newest first."
      />
      <Queue
        label="Control gaps"
        icon={ShieldCheck}
        tabs={TABS}
        columns={['Phase and steps', 'Lot', 'From, to', 'Length', 'Verdict', 'Ruling']}
        cells={cellsOf}
        revision={revision}
      />
    </Page>
  );
}

function cellsOf(gap: RuledGap): ReactElement {
  return (
    <>
      <td>
        <Link href={gapAddress(gap.id)}>{gapTitle(gap)}</Link>
        <p className="muted">{gap.steps.join(', ')}</p>
      </td>
      <td>
        {gap.lotId ?? <span className="muted">None</span>} {gap.demo && <DemoMark />}
      </td>
      <td>
        <Time at={gap.from} />
        <br />
        <Time at={gap.to} />
      </td>
      <td>{gap.seconds === null ? 'Unknown' : showElapsed(Math.round(gap.seconds))}</td>
      <td>
        <VerdictBadge verdict={gap.verdict} />
      </td>
      <td>
        <RulingBadge gap={gap} />
      </td>
    </>
  );
}
