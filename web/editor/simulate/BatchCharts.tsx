import { ArrowUp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { BatchStatus } from '../../../engine/batch/index.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import type { Recording } from '../../../engine/scenario/index.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { chartStatusOf, trailTo } from '../../operate/batch/element-status.ts';
import { ElementTree } from '../../operate/batch/ElementTree.tsx';
import { KIND_AT } from '../../operate/batch/use-pinned.ts';
import { LiveChart } from '../../operate/phase/LiveChart.tsx';
import { Button } from '../../ui/Button.tsx';
import { shownChart, shownPhase } from './shown-charts.ts';

/** The tree of elements, and the live chart of the chosen one. Until one is chosen, it follows the running phase. */
export function BatchCharts({ recording, status }: { recording: Recording; status: BatchStatus }): ReactElement {
  const [chosen, setChosen] = useState<string | null>(null);
  const { subject } = recording.stage;
  const { name } = subject.metadata;
  // An edit may have taken the chosen element away.
  const trail = trailTo(status.children, chosen ?? status.current ?? '') ?? [];
  const element = trail.at(-1);
  const path = element?.path ?? '';
  const phase = shownPhase(recording, path);
  const chart = shownChart(recording, trail);
  const kind = element ? KIND_AT[element.level] : subject.kind;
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
            <span className="muted">{KIND_WORDS[kind].one}</span> <strong>{path || name}</strong>
          </p>
          <label className="simulate-flag">
            <input
              type="checkbox"
              checked={chosen === null}
              onChange={({ target }) => setChosen(target.checked ? null : path)}
            />
            Follow
          </label>
        </header>
        {phase && <LiveChart key={`${path} ${phase.status.transitional?.chart}`} {...phase} />}
        {chart && kind !== 'PhaseTemplate' && (
          <div className="panel phase-chart">
            <ChartView
              key={path}
              chart={chart}
              label={`${KIND_WORDS[kind].one} chart`}
              abovePhase={kind}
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
