/**
 * What an export says beyond IEC 61131-3. The document's own text goes in `addData`. What the shape of a chart depends
 * on goes in the standard's `globalId`, so that it outlives a tool that drops `addData`.
 */
import type { ChartStep } from '../documents/model.ts';
import { attribute, type XmlElement } from './xml.ts';

export const SOURCE_DATA = 'urn:phaseline:document:v1';
/** The name of the inline `TRUE` that stands for no condition. */
export const NO_CONDITION = 'always';
/** The names of a POU's action and transitions that hold ST from outside the charts. */
export const FUNCTIONS = 'functionsST';
export const HOLD_WHEN = 'holdWhen_';

export type Role =
  | 'phase'
  | 'step'
  /** A step that the export added, where a Simultaneous branch waits for the others. */
  | 'arrived'
  /** The transition that it added below those. */
  | 'join'
  | 'divergence'
  /** A transition that is no branch of the divergence that it is drawn under. */
  | 'plain'
  | 'interlock';

/** `convergeAt` is the serial number of a step. */
export function mark(role: Role, serial: number, convergeAt?: number): string {
  return ['phaseline', role, serial, ...(convergeAt === undefined ? [] : [convergeAt])].join('.');
}

export function hasRole(element: XmlElement | undefined, role: Role): boolean {
  return attribute(element, 'globalId').startsWith(`phaseline.${role}.`);
}

/** A step's open notes follow its description, where another tool shows them, and keeps them if it drops all else. */
export function stepText({ description, importNotes = [] }: ChartStep): string | undefined {
  const lines = [description ?? [], importNotes.map((note) => `Import note: ${note}`)].flat();
  return lines.length > 0 ? lines.join('\n') : undefined;
}

export function stepTextOf(text: string | undefined): [description: string | undefined, ...notes: string[]] {
  const [description, ...notes] = text?.split(/(?:^|\n)[ \t]*Import note: /) ?? [];
  return [description || undefined, ...notes];
}

/** A Selective divergence has no name in PLCopen, so that is the first line of its documentation. */
export function choiceText(name: string, description: string | undefined): string {
  return description === undefined ? name : `${name}\n${description}`;
}

export function choiceOf(text = ''): [name: string, description: string | undefined] {
  const [name = '', ...rest] = text.split('\n');
  return [name, rest.length > 0 ? rest.join('\n') : undefined];
}

/** The `globalId` of the step at which a divergence converges. */
export function convergenceMark(divergence: XmlElement): string | undefined {
  const serial = attribute(divergence, 'globalId').split('.')[3];
  return hasRole(divergence, 'divergence') && serial !== undefined ? mark('step', Number(serial)) : undefined;
}
