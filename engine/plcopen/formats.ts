import type { Document } from '../documents/model.ts';
import type { Problem } from '../documents/problem.ts';
import { chartAt, chartFieldsOf } from '../edit/chart-path.ts';

export type ExportFormat = 'xml' | 'svg';

/** Besides its own YAML. */
export function exportFormats(document: Document): ExportFormat[] {
  if (document.kind === 'PhaseTemplate') return ['xml', 'svg'];
  return chartFieldsOf(document).some((field) => chartAt(document, field)) ? ['svg'] : [];
}

/** A draft with mistakes can be exported, but not one that cannot be read or is past a limit. */
export function barToExport(document: Document | null, problems: readonly Problem[]): Problem | undefined {
  return problems.find(({ code, severity }) => (document ? code === 'limit-exceeded' : severity === 'error'));
}
