import type { ReactElement } from 'react';
import type { Chart, ChartStep } from '../../../engine/documents/model.ts';
import type { AwaitedResult, PhaseStatus, StepStatus } from '../../../engine/phase/status-types.ts';
import { Panel } from '../../ui/Page.tsx';
import { Age } from '../Age.tsx';
import { showBounds } from '../../entry/read-entry.ts';
import { showElapsed } from '../../ui/show.ts';
import { CHART_LABELS, type Charts } from './use-charts.ts';

const NO_STEP: Partial<Record<PhaseStatus['state'], string>> = {
  Idle: 'None yet. Start runs the action chart from its initial step.',
  Complete: 'None: the chart has run to its end. Its outputs are under Values.',
};

function stepsOf(chart: Chart | undefined): ChartStep[] {
  return chart?.steps.flatMap((step) => [step, ...stepsOf(step.subChart)]) ?? [];
}

export function ActiveSteps({ status, charts }: { status: PhaseStatus; charts: Charts }): ReactElement {
  const { state, transitional } = status;
  const { activeSteps } = transitional ?? status.sfcStatus;
  const written = new Map(stepsOf(charts[transitional?.chart ?? 'actionChart']).map((step) => [step.name, step]));
  const ended = state === 'Stopped' || state === 'Aborted';
  const frozen = state === 'Held' || state === 'Paused';
  const aside = transitional ? CHART_LABELS[transitional.chart] : frozen && 'Clocks are stopped';
  return (
    <Panel title={ended ? 'Where it ended' : 'Active steps'} aside={<span className="muted small">{aside}</span>}>
      {activeSteps.length === 0 && <p className="panel-body muted small">{NO_STEP[state] ?? 'No step is active.'}</p>}
      <ul className="phase-items">
        {activeSteps.map((step) => (
          <ActiveStep key={step.name} step={step} written={written.get(step.name)} />
        ))}
      </ul>
    </Panel>
  );
}

function ActiveStep({ step, written }: { step: StepStatus; written: ChartStep | undefined }): ReactElement {
  const bounds = [
    written?.holdAfterSeconds && `holds after ${showElapsed(written.holdAfterSeconds)}`,
    written?.timeoutSeconds && `times out at ${showElapsed(written.timeoutSeconds)}`,
  ];
  const facts = [step.line !== null && `line ${step.line}`, ...bounds].filter(Boolean);
  return (
    <li>
      <p className="phase-item-head">
        <strong>{written?.description ?? step.name}</strong>
        <strong className="live-value">{showElapsed(step.elapsedSeconds)}</strong>
      </p>
      <p className="muted">
        {written?.description && <code>{step.name}</code>}
        {facts.map((fact, index) => (index > 0 || written?.description ? ` · ${fact}` : fact))}
      </p>
      {step.waitingFor && (
        <p className="waiting-for">
          <span className="muted">Waiting for</span> {step.waitingFor}
        </p>
      )}
    </li>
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
