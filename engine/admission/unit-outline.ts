import type { Chart } from '../documents/model.ts';
import type { DeclaredVariable, TagLookup } from '../st/index.ts';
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

/** The model is the plant, so it may write the tags that a phase may only read. */
export function anyWritable(lookup: (path: string) => TagLookup): (path: string) => TagLookup {
  return (path) => {
    const found = lookup(path);
    return found.ok ? { ...found, writable: true } : found;
  };
}
