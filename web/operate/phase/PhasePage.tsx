import type { ReactElement } from 'react';
import { hasEnded } from '../../../engine/phase/states.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { hasStatus } from '../../api/api-error.ts';
import { useTopic } from '../../api/live.ts';
import { useResource } from '../../api/use-resource.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { NotFound } from '../../ui/NotFound.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import { ApartMark } from '../equipment/UnitLink.tsx';
import { RunMarks } from '../RunMarks.tsx';
import { StateBadge } from '../StateBadge.tsx';
import { CommandBar } from './CommandBar.tsx';
import { PhasePanel } from './PhasePanel.tsx';
import { RunRecord } from './RunRecord.tsx';
import { StatusNotices } from './StatusNotices.tsx';
import { usePhaseSpec } from './use-charts.ts';
import { Values } from './Values.tsx';
import './phase.css';

export default function PhasePage({ id }: { id: string }): ReactElement {
  const phase = useTopic(`phase:${id}`);
  // A topic that does not exist is merely silent, so it takes a request to learn that.
  const { error } = useResource(phase ? null : `/phases/${encodeURIComponent(id)}`);
  if (phase) return <LivePhase key={id} phase={phase} />;
  if (hasStatus(error, 404)) return <NotFound />;
  return (
    <Page>
      <Awaiting error={error} />
    </Page>
  );
}

function LivePhase({ phase }: { phase: PhaseView & { journalSeq: number } }): ReactElement {
  const { id, status } = phase;
  const { spec } = usePhaseSpec(phase);
  const name = `${phase.template} on ${phase.unit}`;
  const path = `/phases/${id}`;
  const values = spec && (
    <>
      <Values title="Parameters" declared={spec.parameters} values={status.parameters} />
      <Values title="Outputs" declared={spec.outputs} values={status.outputs} />
    </>
  );
  return (
    <div className="phase">
      <div className="phase-head">
        <PageHeader
          title={name}
          badges={
            <>
              <output className="phase-state" aria-label="State">
                <StateBadge state={status.state} />
              </output>
              {status.apart && <ApartMark />}
              <RunMarks path={path} createdBy={phase.createdBy} />
            </>
          }
          actions={
            <p className="muted small">
              Version {phase.templateVersion} · created by {phase.createdBy} at <Time at={phase.createdAt} />
            </p>
          }
        />
        <CommandBar path={path} noun="phase" name={name} status={status} />
      </div>
      <div className="phase-body">
        <PhasePanel id={id}>
          <StatusNotices status={status} />
        </PhasePanel>
        <RunRecord
          path={path}
          journalSeq={phase.journalSeq}
          tags={phase.tags}
          live={!hasEnded(status.state)}
          values={values}
        />
      </div>
    </div>
  );
}
