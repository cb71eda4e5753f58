import type { Chart } from '../documents/model.ts';
import type { DeclaredVariable } from '../st/index.ts';
import { Outline, type OutlineChart } from './outline.ts';

export const MODEL_VARIABLES: readonly DeclaredVariable[] = [{ name: 'SCAN_SECONDS', type: 'REAL', role: 'parameter' }];

export function outlineModel(modelST: string): Outline {
  const outline = new Outline();
  outline.addPiece('action', modelST, ['spec', 'simulation', 'modelST'], { steps: new Map(), actionSteps: null });
  return outline;
}

export function outlineSafeState(safeStateChart: Chart): { outline: Outline; chart: OutlineChart } {
  const outline = new Outline();
  return { outline, chart: outline.addChart(safeStateChart, ['spec', 'safeStateChart'], null) };
}
