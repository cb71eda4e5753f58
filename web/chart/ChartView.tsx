import { ReactFlowProvider } from '@xyflow/react';
import { useMemo, useState, type ReactElement } from 'react';
import type { Chart, FieldPath } from '../../engine/documents/model.ts';
import { levelNamed, locate } from '../../engine/edit/chart-path.ts';
import type { ChartStatus } from '../../engine/phase/status-types.ts';
import { Breadcrumb } from './Breadcrumb.tsx';
import { Canvas } from './Canvas.tsx';
import type { Mark } from './scene.ts';
import '@xyflow/react/base.css';
import './chart.css';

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
}

/** The chart, for watching, editing and simulating. It fills its parent. */
export function ChartView({ chart, label, status, selection: given, onSelect, marks }: ChartViewProps): ReactElement {
  const [kept, setKept] = useState<FieldPath | null>(null);
  const selection = given === undefined ? kept : given;
  const [opened, setOpened] = useState<readonly string[]>([]);
  const [shownSelection, setShownSelection] = useState<FieldPath | null>(null);
  if (selection !== shownSelection) {
    setShownSelection(selection);
    if (selection) setOpened(locate(chart, selection).level.trail.map((step) => step.name));
  }
  const level = useMemo(() => levelNamed(chart, opened), [chart, opened]);

  const select = (path: FieldPath | null): void => {
    setKept(path);
    onSelect?.(path);
  };
  const names = level.trail.map((step) => step.name);
  const enter = (name: string): void => {
    setOpened([...names, name]);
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
          onSelect={select}
          onEnter={enter}
          onLeave={leaveTo}
        />
      </ReactFlowProvider>
    </div>
  );
}
