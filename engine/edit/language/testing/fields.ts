/** A small plant and a phase on it, and the service at a cursor that a test writes as `|`. */
import { checkDocument } from '../../../admission/check-document.ts';
import { admittedUnit, unit } from '../../../admission/testing/documents.ts';
import { API_VERSION, type Document, type FieldPath, type PhaseSpec } from '../../../documents/model.ts';
import type { Verdict } from '../../../verdict.ts';
import { type Edit, setAt } from '../../edit.ts';
import { FieldService } from '../field-service.ts';

export const MIXER = admittedUnit(
  unit(
    `
    class: mixer
    controlModules:
      - { name: xv1, description: Water inlet, defaultTag: CMD, tags: { CMD: { type: BOOL }, OPEN: { type: BOOL, writable: false } } }
      - { name: lt1, tags: { PV: { type: REAL, unit: '%', writable: false, description: Vessel level } } }
    cmRoles: { inlet: xv1, level: lt1 }
    simulation: {}`,
    'mixer',
  ),
);

export const ACTION = ['spec', 'actionChart', 'steps', 0, 'actionST'];
export const GUARD = ['spec', 'actionChart', 'transitions', 0, 'conditionST'];
export const RESTART = ['spec', 'restartingChart', 'steps', 0, 'actionST'];
export const FUNCTIONS = ['spec', 'functionsST'];
export const FILL = ACTION.slice(0, -1);

export function phaseWith(...fields: [FieldPath, unknown][]): Document {
  const spec: PhaseSpec = {
    cmRoles: ['inlet'],
    parameters: [{ name: 'target', type: 'REAL', unit: '%', default: 60, maxValue: 90, description: 'Level to reach' }],
    outputs: [{ name: 'actual', type: 'REAL' }],
    actionChart: {
      initialStep: 'fill',
      steps: [{ name: 'fill', description: 'Fill the vessel' }, { name: 'shut' }],
      transitions: [{ from: 'fill', to: 'shut' }],
    },
    restartingChart: { initialStep: 'reopen', steps: [{ name: 'reopen' }] },
  };
  const phase: Document = { apiVersion: API_VERSION, kind: 'PhaseTemplate', metadata: { name: 'p' }, spec };
  return fields.reduce((next, [path, value]) => setAt(next, path, value), phase);
}

export function cursorIn(path: FieldPath, marked: string, base = phaseWith()): { service: FieldService; at: number } {
  const document = setAt(base, path, marked.replace('|', '') || undefined);
  const service = new FieldService({ document, known: [MIXER], remarks: checkDocument(document, [MIXER]) }, path);
  return { service, at: marked.indexOf('|') };
}

export function accepted(verdict: Verdict<Edit>): Document {
  if (!verdict.ok) throw new Error(verdict.message);
  return verdict.value.document;
}

export function refusalOf(verdict: Verdict<unknown>): string {
  return verdict.ok ? 'accepted' : verdict.message;
}
