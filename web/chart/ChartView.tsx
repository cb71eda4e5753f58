import { ReactFlowProvider } from '@xyflow/react';
import { useState, type ReactElement } from 'react';
import type { ChartLevel } from '../../engine/documents/levels.ts';
import type { Chart, FieldPath } from '../../engine/documents/model.ts';
import { levelNamed } from '../../engine/edit/chart-path.ts';
import type { AlteredElement } from '../../engine/edit/diff-chart.ts';
import type { ChartStatus } from '../../engine/phase/status-types.ts';
import { Breadcrumb } from './Breadcrumb.tsx';
import { Canvas } from './Canvas.tsx';
import type { ChartEditing } from './editing.ts';
import type { Mark } from './scene.ts';
import { useOpenLevel } from './use-open-level.ts';
import '@xyflow/react/base.css';
import './chart.css';
import './child.css';
import './alterations.css';

export type { Mark };

/** Paths start at `chart` and may go down into its sub-charts. */
export interface ChartViewProps {
  chart: Chart;
  /** The accessible name. */
  label: string;
  /** Shows the active and completed steps, and follows the active ones. */
  status?: ChartStatus;
  /** Each new value is brought into view, in its sub-chart if need be. Without it the chart keeps its own. */
  selection?: FieldPath | null;
  onSelect?: (path: FieldPath | null) => void;
  marks?: readonly Mark[];
  /** Steps, transitions and branches to draw as never reached. */
  unreached?: readonly FieldPath[];
  /** What differs from another version. */
  altered?: readonly AlteredElement[];
  /** For a chart above the phase: the kind of its document or, if `chart` is inline, the kind that it stands in for. */
  abovePhase?: ChartLevel;
  /** Takes over opening a step above the phase, inline ones too: by its button, a double click or Enter. */
  onOpenStep?: (name: string) => void;
  editing?: ChartEditing;
}

/** The chart, for watching, editing, simulating and comparing. It fills its parent. */
export function ChartView(props: ChartViewProps): ReactElement {
  const { chart, label, status, selection: given, onSelect, marks, unreached, altered } = props;
  const { abovePhase, onOpenStep, editing } = props;
  const [kept, setKept] = useState<FieldPath | null>(null);
  const selection = given === undefined ? kept : given;
  const own = useOpenLevel(chart, selection);
  const { level, open } = editing?.openLevel ?? own;

  const select = (path: FieldPath | null): void => {
    setKept(path);
    onSelect?.(path);
  };
  const names = level.trail.map((step) => step.name);
  const enter = (name: string): void => {
    open([...names, name]);
    select(null);
  };
  /** Selects the step that was entered, which opens the level that it is in. */
  const leaveTo = (depth: number): void => select(levelNamed(chart, names.slice(0, depth + 1)).path.slice(0, -1));

  return (
    <div className="chart">
      {names.length > 0 && <Breadcrumb label={label} trail={level.trail} onChoose={leaveTo} />}
      <ReactFlowProvider>
        <Canvas
          level={level}
          label={label}
          status={status}
          selection={selection}
          marks={marks}
          unreached={unreached}
          altered={altered}
          abovePhase={abovePhase}
          onOpenStep={onOpenStep}
          editing={editing}
          onSelect={select}
          onEnter={enter}
          onLeave={leaveTo}
        />
      </ReactFlowProvider>
    </div>
  );
}
