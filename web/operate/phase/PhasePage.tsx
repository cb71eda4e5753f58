import type { ReactElement } from 'react';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { useTopic } from '../../api/live.ts';
import { useResource } from '../../api/use-resource.ts';
import { NotFound } from '../../ui/NotFound.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import { PromptList } from '../prompts/PromptList.tsx';
import { StateBadge } from '../StateBadge.tsx';
import { TagList } from '../TagList.tsx';
import { ActiveSteps, AwaitedResults } from './ActiveSteps.tsx';
import { CommandBar } from './CommandBar.tsx';
import { LiveChart } from './LiveChart.tsx';
import { PhaseRecord } from './PhaseRecord.tsx';
import { StatusNotices } from './StatusNotices.tsx';
import { useCharts } from './use-charts.ts';
import './phase.css';

export default function PhasePage({ id }: { id: string }): ReactElement {
  const phase = useTopic(`phase:${id}`);
  // A topic that does not exist is merely silent, so it takes a request to learn that.
  const { error } = useResource(phase ? null : `/phases/${encodeURIComponent(id)}`);
  if (phase) return <LivePhase phase={phase} />;
  if (hasStatus(error, 404)) return <NotFound />;
  return (
    <Page>
      <ErrorNotice error={error} />
    </Page>
  );
}

function LivePhase({ phase }: { phase: PhaseView & { journalSeq: number } }): ReactElement {
  const { status } = phase;
  const { spec, charts, error } = useCharts(phase);
  const prompts = useTopic('prompts')?.filter((prompt) => prompt.phase === phase.id) ?? [];
  return (
    <div className="phase">
      <div className="phase-head">
        <PageHeader
          title={`${phase.template} on ${phase.unit}`}
          badges={
            <output className="phase-state" aria-label="State">
              <StateBadge state={status.state} />
            </output>
          }
          actions={
            <p className="muted small">
              Version {phase.templateVersion} · created by {phase.createdBy} at <Time at={phase.createdAt} />
            </p>
          }
        />
        <CommandBar phase={phase} />
      </div>
      <div className="phase-body">
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
        <section className="phase-now" aria-label="Now" tabIndex={0}>
          <ErrorNotice title="The chart could not be fetched" error={error} />
          <StatusNotices status={status} />
          <PromptList prompts={prompts} />
          <AwaitedResults results={status.awaitedResults} />
          <ActiveSteps status={status} charts={charts} />
          {phase.tags.length > 0 && (
            <Panel title="Live tags">
              <TagList tags={phase.tags} />
            </Panel>
          )}
        </section>
        <LiveChart key={status.transitional?.chart} status={status} charts={charts} />
        <PhaseRecord phase={phase} spec={spec} />
      </div>
    </div>
  );
}
