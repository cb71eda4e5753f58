import { ArrowUp, Crosshair } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { BatchStatus } from '../../../engine/batch/index.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import type { Recording } from '../../../engine/scenario/index.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { chartStatusOf, trailTo } from '../../operate/batch/element-status.ts';
import { ElementTree } from '../../operate/batch/ElementTree.tsx';
import { LiveChart } from '../../operate/phase/LiveChart.tsx';
import { Button } from '../../ui/Button.tsx';
import { shownChart, shownPhase } from './shown-charts.ts';

/** The tree of elements, and the live chart of the chosen one. Until one is chosen, it follows the running phase. */
export function BatchCharts({ recording, status }: { recording: Recording; status: BatchStatus }): ReactElement {
  const [chosen, setChosen] = useState<string | null>(null);
  const { name } = recording.stage.subject.metadata;
  // An edit may have taken the chosen element away.
  const trail = trailTo(status.children, chosen ?? status.current ?? '') ?? [];
  const element = trail.at(-1);
  const path = element?.path ?? '';
  const phase = shownPhase(recording, path);
  const above = shownChart(recording, trail);
  const kind = KIND_WORDS[above?.level ?? 'PhaseTemplate'].one;
  return (
    <>
      <div className="simulate-level">
        <header>
          <Button
            size="small"
            icon={ArrowUp}
            aria-disabled={!element}
            onClick={() => element && setChosen(trail.at(-2)?.path ?? '')}
          >
            Up
          </Button>
          <p>
            <span className="muted">{kind}</span> <strong>{path || name}</strong>
          </p>
          <Button
            size="small"
            icon={Crosshair}
            aria-pressed={chosen === null}
            onClick={() => setChosen(chosen === null ? path : null)}
          >
            Follow
          </Button>
        </header>
        {phase && <LiveChart key={`${path} ${phase.status.transitional?.chart}`} {...phase} />}
        {above && (
          <div className="panel phase-chart">
            <ChartView
              key={path}
              chart={above.chart}
              label={`${kind} chart`}
              abovePhase={above.level}
              status={chartStatusOf((element ?? status).children, recording.host.wallMs)}
              onOpenStep={(step) => setChosen(element ? `${path}/${step}` : step)}
            />
          </div>
        )}
      </div>
      <div className="panel simulate-tree">
        <ElementTree
          title={name}
          state={status.state}
          elements={status.children}
          selected={path}
          current={status.current}
          onSelect={setChosen}
        />
      </div>
    </>
  );
}
