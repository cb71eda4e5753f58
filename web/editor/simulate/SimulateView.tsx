import type { ReactElement } from 'react';
import { ChartView } from '../../chart/ChartView.tsx';
import { usePhase } from '../use-editor.ts';

export function SimulateView(): ReactElement {
  return <ChartView chart={usePhase().spec.actionChart} label="Action chart" />;
}
