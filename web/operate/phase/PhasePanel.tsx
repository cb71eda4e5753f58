import { useState, type ReactElement, type ReactNode } from 'react';
import { hasEnded } from '../../../engine/phase/states.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { useObstacle } from '../../api/session.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Panel } from '../../ui/Page.tsx';
import { PhaseEquipment } from '../equipment/PhaseEquipment.tsx';
import { PromptList } from '../prompts/PromptList.tsx';
import { TagList } from '../TagList.tsx';
import { ActiveSteps, AwaitedResults } from './ActiveSteps.tsx';
import { ForceDialog } from './ForceDialog.tsx';
import { LiveChart } from './LiveChart.tsx';
import { useCharts } from './use-charts.ts';
import './phase.css';

interface PhasePanelProps {
  id: string;
  /** Stands first beside the chart. */
  children?: ReactNode;
}

/** A phase's live chart, and beside it what the phase asks and waits for. It fills its parent. */
export function PhasePanel({ id, children }: PhasePanelProps): ReactElement {
  const phase = useTopic(`phase:${id}`);
  return (
    <div className="phase-panel">
      {phase ? (
        <ChartAndSteps key={id} phase={phase}>
          {children}
        </ChartAndSteps>
      ) : (
        <div className="phase-now">
          <Awaiting />
        </div>
      )}
    </div>
  );
}

function ChartAndSteps({ phase, children }: { phase: PhaseView; children: ReactNode }): ReactElement {
  const { status, explanation } = phase;
  const { charts, error } = useCharts(phase);
  const prompts = useTopic('prompts')?.filter((prompt) => prompt.phase === phase.id) ?? [];
  const obstacle = useObstacle('operate');
  const [forcing, setForcing] = useState<PhaseView['explanation'][number] | null>(null);
  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
      <section className="phase-now" aria-label="Now" tabIndex={0}>
        <ErrorNotice title="The chart could not be fetched" error={error} />
        {children}
        <PromptList prompts={prompts} />
        <AwaitedResults results={status.awaitedResults} />
        <ActiveSteps
          status={status}
          charts={charts}
          explanation={explanation}
          actionsFor={(step) =>
            step.moves.length > 0 && (
              <GuardedButton obstacle={obstacle} onClick={() => setForcing(step)}>
                Force or move {step.step}
              </GuardedButton>
            )
          }
        />
        {!hasEnded(status.state) && <PhaseEquipment phase={phase} />}
        {phase.tags.length > 0 && (
          <Panel title="Live tags">
            <TagList tags={phase.tags} />
          </Panel>
        )}
      </section>
      <LiveChart key={status.transitional?.chart} status={status} charts={charts} />
      {forcing && <ForceDialog phase={phase} from={forcing} onClose={() => setForcing(null)} />}
    </>
  );
}
