import type { ReactElement, ReactNode } from 'react';
import type { Chart, ChartStep } from '../../../engine/documents/model.ts';
import type { StepExplanation } from '../../../engine/phase/explanation-types.ts';
import type { AwaitedResult, PhaseStatus } from '../../../engine/phase/status-types.ts';
import { Panel } from '../../ui/Page.tsx';
import { Age } from '../Age.tsx';
import { showBounds } from '../../entry/read-entry.ts';
import { ActiveStep } from './ActiveStep.tsx';
import { CHART_LABELS, type Charts } from './use-charts.ts';

const NO_STEP: Partial<Record<PhaseStatus['state'], string>> = {
  Idle: 'None yet: the phase has not started.',
  Complete: 'None: the chart has run to its end.',
};

function stepsOf(chart: Chart | undefined): ChartStep[] {
  return chart?.steps.flatMap((step) => [step, ...stepsOf(step.subChart)]) ?? [];
}

interface ActiveStepsProps {
  status: PhaseStatus;
  charts: Charts;
  explanation?: StepExplanation[];
  /** What the user can do to a step. */
  actionsFor?: (step: StepExplanation) => ReactNode;
}

export function ActiveSteps({ status, charts, explanation = [], actionsFor }: ActiveStepsProps): ReactElement {
  const { state, transitional } = status;
  const { activeSteps } = transitional ?? status.sfcStatus;
  const written = new Map(stepsOf(charts[transitional?.chart ?? 'actionChart']).map((step) => [step.name, step]));
  const explanations = new Map(explanation.map((each) => [each.step, each]));
  const ended = state === 'Stopped' || state === 'Aborted';
  const frozen = state === 'Held' || state === 'Paused';
  const aside = status.apart
    ? 'Standing still'
    : transitional
      ? CHART_LABELS[transitional.chart]
      : frozen && 'Clocks are stopped';
  return (
    <Panel title={ended ? 'Where it ended' : 'Active steps'} aside={<span className="muted small">{aside}</span>}>
      {activeSteps.length === 0 && <p className="panel-body muted small">{NO_STEP[state] ?? 'No step is active.'}</p>}
      <ul className="phase-items">
        {activeSteps.map((step) => {
          const explained = explanations.get(step.name);
          return (
            <ActiveStep key={step.name} step={step} written={written.get(step.name)} explained={explained}>
              {explained && actionsFor?.(explained)}
            </ActiveStep>
          );
        })}
      </ul>
    </Panel>
  );
}

export function AwaitedResults({ results }: { results: AwaitedResult[] }): ReactElement | null {
  if (results.length === 0) return null;
  return (
    <Panel title="Awaited results">
      <ul className="phase-items">
        {results.map((result) => (
          <li key={`${result.step} ${result.name}`}>
            <p className="phase-item-head">
              <strong>{result.name}</strong>
              <Age since={result.askedAt} />
            </p>
            <p className="muted">
              <code>{result.step}</code> · {showBounds({ type: 'REAL', ...result })} · a system delivers it, and a
              person cannot
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
