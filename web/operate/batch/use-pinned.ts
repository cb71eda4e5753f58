import type { Level } from '../../../engine/batch/plan.ts';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import { isComposite, isTemplate, rootChartOf } from '../../../engine/documents/levels.ts';
import type { Chart, OutputSpec } from '../../../engine/documents/model.ts';
import { levelNamed } from '../../../engine/edit/chart-path.ts';
import type { BatchView, DocumentVersion, Pin } from '../../../server/protocol/index.ts';
import { useResource } from '../../api/use-resource.ts';

export const KIND_AT = {
  Recipe: 'Recipe',
  Procedure: 'ProcedureTemplate',
  UnitProcedure: 'UnitProcedureTemplate',
  Operation: 'OperationTemplate',
  Phase: 'PhaseTemplate',
} as const satisfies Record<Level, Pin['kind']>;

export function versionPath({ kind, name, version }: Pin): string {
  return `/documents/${kind}/${encodeURIComponent(name)}/versions/${version}`;
}

export interface Pinned {
  /** Of the document that the element is written in, which for an inline one is that of an element above it. */
  pin: Pin | undefined;
  /** Above the phase only. */
  chart: Chart | undefined;
  parameters: OutputSpec[];
  outputs: OutputSpec[];
  error: Error | null;
}

/** What the last element of `trail`, or else the recipe, is in the versions that the batch was created with. */
export function usePinned({ recipe, pins }: BatchView, trail: ElementStatus[]): Pinned {
  const depth = trail.findLastIndex(({ template }) => template !== null);
  const owner = trail[depth];
  const pin = pins.find(
    ({ kind, name }) => kind === KIND_AT[owner?.level ?? 'Recipe'] && name === (owner?.template ?? recipe),
  );
  const { value, error } = useResource<DocumentVersion>(pin ? versionPath(pin) : null);
  const document = value?.document;
  const inline = trail.slice(depth + 1).map(({ name }) => name);
  const declares = document && inline.length === 0 && (isComposite(document) || isTemplate(document));
  return {
    pin,
    chart: document && isComposite(document) ? levelNamed(rootChartOf(document).chart, inline).chart : undefined,
    parameters: (declares && document.spec.parameters) || [],
    outputs: (document?.kind === 'PhaseTemplate' && document.spec.outputs) || [],
    error,
  };
}
