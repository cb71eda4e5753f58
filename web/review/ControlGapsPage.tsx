import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { GapVerdict } from '../../engine/documents/model.ts';
import type { ControlGapItem } from '../../server/protocol/index.ts';
import { useTopic } from '../api/live.ts';
import { useList } from '../api/use-list.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { GapAccount } from '../operate/GapAccount.tsx';
import { showElapsed } from '../ui/show.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { ShowOlder } from '../ui/ShowOlder.tsx';
import './control-gaps.css';

const VERDICTS: Record<GapVerdict, { tone: Tone; meaning: string }> = {
  Fail: { tone: 'danger', meaning: 'A step could not survive the interruption.' },
  Hold: { tone: 'warning', meaning: 'A person decides whether to go on, and signs the Restart.' },
  Extend: { tone: 'neutral', meaning: 'The lost time is made up, so the dwell is served in full.' },
  Count: { tone: 'neutral', meaning: 'The lost time counts as dwell.' },
};

export function ControlGapsPage(): ReactElement {
  // Every gap raises an alarm, so the alarms say when to look again.
  const revision = useTopic('alarm-summary')?.revision ?? '';
  const { items, error, more } = useList<ControlGapItem>('/control-gaps', revision);
  return (
    <Page narrow>
      <PageHeader
        title="Control gaps"
        subtitle="Each time that a running phase went unwatched, whatever the verdict, newest first."
      />
      <ErrorNotice error={error} />
      {items?.length === 0 && (
        <div className="panel">
          <EmptyState
            icon={ShieldCheck}
            title="No control gaps"
            action={<LinkButton href="/overview">Go to the overview</LinkButton>}
          >
            There is nothing to review. If the server stops or freezes under a running phase, the gap is listed here.
          </EmptyState>
        </div>
      )}
      {items?.map((gap) => (
        <Gap key={gap.id} gap={gap} />
      ))}
      <ShowOlder more={more} />
    </Page>
  );
}

function Gap({ gap }: { gap: ControlGapItem }): ReactElement {
  const { tone, meaning } = VERDICTS[gap.verdict];
  return (
    <Panel
      title={`${gap.template} on ${gap.plantUnit}${gap.lotId === null ? '' : ` · Lot ${gap.lotId}`}`}
      aside={
        <LinkButton href={gap.phase === gap.batch ? batchAddress(gap.batch) : `/phases/${gap.phase}`} size="small">
          Open the {gap.phase === gap.batch ? 'batch' : 'phase'}
        </LinkButton>
      }
    >
      <div className="panel-body stack">
        <p>
          <GapAccount gap={gap} /> The phase was {gap.state}.
        </p>
        <p className="row">
          <Badge tone={tone}>Verdict: {gap.verdict}</Badge> {meaning}
        </p>
      </div>
      {gap.dwells.length > 0 && (
        <table className="table dwells">
          <thead>
            <tr>
              <th>Step</th>
              <th>Its verdict</th>
              <th className="number">Dwell before</th>
              <th className="number">Dwell after</th>
            </tr>
          </thead>
          <tbody>
            {gap.dwells.map(({ step, verdict, beforeSeconds, afterSeconds }) => (
              <tr key={step}>
                <td>
                  <code>{step}</code>
                </td>
                <td>{verdict}</td>
                <td className="number">{showElapsed(beforeSeconds)}</td>
                <td className="number">{showElapsed(afterSeconds)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
