import type { Document } from '../documents/model.ts';
import { chartAt, chartFieldsOf } from '../edit/chart-path.ts';

export type ExportFormat = 'xml' | 'svg';

/** Besides its own YAML. */
export function exportFormats(document: Document): ExportFormat[] {
  if (document.kind === 'PhaseTemplate') return ['xml', 'svg'];
  return chartFieldsOf(document).some((field) => chartAt(document, field)) ? ['svg'] : [];
}
