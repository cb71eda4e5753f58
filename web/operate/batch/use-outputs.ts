import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { OutputSpec, Scalar } from '../../../engine/documents/model.ts';
import type { DocumentVersion, Pin } from '../../../server/protocol/index.ts';
import { get } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';
import { versionPath } from './use-pinned.ts';

export interface Output {
  /** As a `from` beside these elements would name it. */
  name: string;
  value: Scalar;
  /** Undefined until its template has been fetched. */
  spec: OutputSpec | undefined;
}

function phasesOf(elements: ElementStatus[], prefix = ''): [path: string, phase: ElementStatus][] {
  return elements.flatMap((element) =>
    element.level === 'Phase'
      ? [[prefix + element.name, element]]
      : phasesOf(element.children, `${prefix}${element.name}/`),
  );
}

function getEach(paths: string): Promise<DocumentVersion[]> {
  return Promise.all(paths.split(' ').map(get<DocumentVersion>));
}

/** Every output that a phase among or below `elements` has assigned. */
export function useOutputs(elements: ElementStatus[], pins: Pin[]): Output[] {
  const phases = phasesOf(elements).filter(([, { outputs }]) => Object.keys(outputs).length > 0);
  const templates = new Set(phases.map(([, { template }]) => template));
  const paths = pins.filter(({ kind, name }) => kind === 'PhaseTemplate' && templates.has(name)).map(versionPath);
  const { value: versions = [] } = useResource(paths.join(' ') || null, 0, getEach);
  const declared = new Map<string | null, OutputSpec[] | undefined>(
    versions.map(({ name, document }) => [name, document.kind === 'PhaseTemplate' ? document.spec.outputs : []]),
  );
  return phases.flatMap(([path, { template, outputs }]) =>
    Object.entries(outputs).map(([output, value]) => ({
      name: `${path}.${output}`,
      value,
      spec: declared.get(template)?.find(({ name }) => name === output),
    })),
  );
}
