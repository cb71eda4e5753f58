/** Short ways to write documents in a test, and to read what admission makes of them. */
import type { Document, PhaseTemplate, Unit } from '../../documents/model.ts';
import type { Problem } from '../../documents/problem.ts';
import { admit } from '../index.ts';

/** A document round `spec`, which may be indented as the test is. */
export function document(kind: string, name: string, spec: string): string {
  const lines = spec.replace(/^\n|\s+$/g, '').split('\n');
  const margin = Math.min(...lines.filter((line) => line.trim() !== '').map((line) => line.search(/\S/)));
  const body = lines.map((line) => `  ${line.slice(margin)}`.trimEnd()).join('\n');
  return `apiVersion: phaseline/v1\nkind: ${kind}\nmetadata: { name: ${name} }\nspec:\n${body}\n`;
}

export const phase = (spec: string, name = 'p'): string => document('PhaseTemplate', name, spec);
export const unit = (spec: string, name = 'u'): string => document('Unit', name, spec);
export const scenario = (spec: string, name = 's'): string => document('Scenario', name, spec);

/** A phase with the role `v` and this action chart. */
export function chart(steps: string, transitions = '', rest = ''): string {
  return phase(
    `cmRoles: [v]\nactionChart: { initialStep: a, steps: [${steps}], transitions: [${transitions}] }\n${rest}`,
  );
}

export function problems(...texts: string[]): Problem[] {
  return admit([{ file: 'test.yaml', text: texts.join('---\n') }]).problems;
}

export function codes(...texts: string[]): string[] {
  return problems(...texts).map(({ code }) => code);
}

export function errors(...texts: string[]): string[] {
  return problems(...texts).flatMap(({ code, severity }) => (severity === 'error' ? [code] : []));
}

/** Each problem as its code and the text that it underlines, on its first line. */
export function marks(...texts: string[]): string[] {
  const lines = texts.join('---\n').split(/\r?\n/);
  return problems(...texts).map(({ code, line, column, endLine, endColumn }) => {
    return `${code}: ${lines[line - 1]?.slice(column - 1, endLine === line ? endColumn - 1 : undefined)}`;
  });
}

/** The message and hint of the one problem that there must be. */
export function wording(...texts: string[]): string {
  const found = problems(...texts);
  if (found.length !== 1) throw new Error(`Expected one problem, not ${JSON.stringify(found, null, 2)}`);
  return `${found[0]?.message} ${found[0]?.hint ?? ''}`;
}

export function admitted(...texts: string[]): Document[] {
  const admission = admit([{ file: 'test.yaml', text: texts.join('---\n') }]);
  const error = admission.problems.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`Line ${error.line}: ${error.message}`);
  return admission.documents.flatMap((each) => each.document ?? []);
}

export function admittedPhase(text: string): PhaseTemplate {
  return admitted(text)[0] as PhaseTemplate;
}

export function admittedUnit(text: string): Unit {
  return admitted(text)[0] as Unit;
}

/** A chart of these steps, drawn as one chain. Each is the inside of its `{ }`, and starts with its name. */
export function chain(...steps: string[]): string {
  const names = steps.map((step) => step.split(',')[0]);
  const transitions = names.slice(1).map((to, index) => `{ from: ${names[index]}, to: ${to} }`);
  const listed = steps.map((step) => `{ name: ${step} }`);
  return `{ initialStep: ${names[0]}, steps: [${listed.join(', ')}], transitions: [${transitions.join(', ')}] }`;
}

const abovePhase =
  (kind: string, field: string) =>
  (name: string, drawn: string, rest = ''): string =>
    document(kind, name, `${field}: ${drawn}\n${rest}`);

export const operation = abovePhase('OperationTemplate', 'chart');
export const unitProcedure = abovePhase('UnitProcedureTemplate', 'chart');
export const procedure = abovePhase('ProcedureTemplate', 'chart');
export const recipe = abovePhase('Recipe', 'procedure');
