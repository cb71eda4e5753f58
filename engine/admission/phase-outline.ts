import { CHART_NAMES, type ChartName, type PhaseSpec } from '../documents/model.ts';
import type { DeclaredVariable } from '../st/index.ts';
import { Outline, type OutlineChart, type Piece } from './outline.ts';

export interface PhaseOutline {
  outline: Outline;
  charts: { actionChart: OutlineChart } & Partial<Record<ChartName, OutlineChart>>;
  holdWhen: { condition: Piece; reason: string | undefined }[];
  variables: DeclaredVariable[];
}

export function outlinePhase(spec: PhaseSpec): PhaseOutline {
  const outline = new Outline();
  const actionChart = outline.addChart(spec.actionChart, ['spec', 'actionChart'], null);
  const charts: PhaseOutline['charts'] = { actionChart };
  for (const name of CHART_NAMES) {
    const chart = spec[name];
    if (chart && name !== 'actionChart')
      charts[name] = outline.addChart(chart, ['spec', name], actionChart.scope.steps);
  }
  const holdWhen = (spec.holdWhen ?? []).map(({ conditionST, reason }, index) => ({
    condition: outline.addPiece(
      'condition',
      conditionST,
      ['spec', 'holdWhen', index, 'conditionST'],
      actionChart.scope,
    ),
    reason,
  }));
  const variables = [
    ...(spec.parameters ?? []).map(({ name, type }): DeclaredVariable => ({ name, type, role: 'parameter' })),
    ...(spec.outputs ?? []).map(({ name, type }): DeclaredVariable => ({ name, type, role: 'output' })),
  ];
  return { outline, charts, holdWhen, variables };
}
