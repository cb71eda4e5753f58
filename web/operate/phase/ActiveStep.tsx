import type { ReactElement, ReactNode } from 'react';
import type { ChartStep } from '../../../engine/documents/model.ts';
import type { StepBound, StepExplanation } from '../../../engine/phase/explanation-types.ts';
import type { StepStatus } from '../../../engine/phase/status-types.ts';
import { Notice } from '../../ui/Notice.tsx';
import { showElapsed } from '../../ui/show.ts';
import { Time } from '../../ui/Time.tsx';
import { GuardReadings } from './GuardReadings.tsx';
import './steps.css';

const BOUND_LABELS: Record<StepBound['kind'], string> = {
  timeout: 'Times out at',
  hold: 'Holds at',
  budget: 'The phase times out at',
};

interface ActiveStepProps {
  step: StepStatus;
  /** Undefined until the document has come. */
  written: ChartStep | undefined;
  explained: StepExplanation | undefined;
  children: ReactNode;
}

export function ActiveStep({ step, written, explained, children }: ActiveStepProps): ReactElement {
  const code = step.line === null ? undefined : written?.actionST?.split(/\r\n?|\n/)[step.line - 1];
  return (
    <li className="active-step">
      <div>
        <p className="phase-item-head">
          <strong>{written?.description ?? step.name}</strong>
          <strong className="live-value">{showElapsed(step.elapsedSeconds)}</strong>
        </p>
        {written?.description && <code className="muted">{step.name}</code>}
      </div>
      {explained && <Bound bound={explained.bound} />}
      {step.line !== null && (
        <p className="action-line">
          <span className="muted">Line {step.line}</span> <code>{code?.trim()}</code>
        </p>
      )}
      {explained?.movingTo && <Notice tone="warning">After the Restart it goes to {explained.movingTo}.</Notice>}
      {step.waitingFor && <Waiting step={step} explained={explained} />}
      {explained && !explained.guardsTried && explained.guards.some(({ condition }) => condition) && (
        <details>
          <summary className="muted">What it waits for after that</summary>
          <GuardReadings guards={explained.guards} />
        </details>
      )}
      {children}
    </li>
  );
}

function Bound({ bound: { kind, seconds, spentSeconds } }: { bound: StepBound }): ReactElement {
  return (
    <label className="step-bound muted">
      <span>
        {BOUND_LABELS[kind]} {showElapsed(seconds)}
      </span>
      <span className="live-value">{showElapsed(Math.ceil(seconds - spentSeconds))} left</span>
      <progress max={seconds} value={spentSeconds} />
    </label>
  );
}

function Waiting({ step, explained }: Pick<ActiveStepProps, 'step' | 'explained'>): ReactElement {
  const guards = explained?.guardsTried ? explained.guards : [];
  const onGuard = !step.ready && guards.some(({ interlock, condition }) => !interlock && condition);
  return (
    <div className="waiting-for">
      <p>
        <span className="muted">Waiting for</span> {onGuard ? 'a condition' : step.waitingFor}
        {explained?.since && (
          <span className="muted">
            , since <Time at={explained.since} />
          </span>
        )}
      </p>
      {guards.length > 0 && <GuardReadings guards={guards} />}
    </div>
  );
}
