import { useState, type ReactElement } from 'react';
import type { PhaseStatus } from '../../../engine/phase/status-types.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { CHART_LABELS, type Charts, type RunnableChart } from './use-charts.ts';

/** Opens on the chart that is running. The action chart stays a tab away, to show where the lot was left. */
export function LiveChart({ status, charts }: { status: PhaseStatus; charts: Charts }): ReactElement {
  const { transitional } = status;
  const running = transitional && charts[transitional.chart] ? transitional : null;
  const [chosen, setChosen] = useState<RunnableChart>();
  const shown = chosen ?? running?.chart ?? 'actionChart';
  const chart = charts[shown];
  const tabs: { id: RunnableChart; label: ReactElement | string }[] = [
    { id: 'actionChart', label: CHART_LABELS.actionChart },
  ];
  if (running) {
    tabs.push({
      id: running.chart,
      label: (
        <>
          {CHART_LABELS[running.chart]} <Badge tone="active">now</Badge>
        </>
      ),
    });
  }
  return (
    <div className="panel phase-chart" data-halted={status.state}>
      <Tabs label="Charts" tabs={tabs} value={shown} onChange={setChosen}>
        {chart && (
          <ChartView
            key={shown}
            chart={chart}
            status={shown === running?.chart ? running : status.sfcStatus}
            label={CHART_LABELS[shown]}
          />
        )}
      </Tabs>
    </div>
  );
}
