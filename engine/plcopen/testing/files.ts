/** Short ways to write PLCopen XML in a test, and to read what comes of it. */
import { expect } from 'vitest';
import type { PhaseSpec, PhaseTemplate } from '../../documents/model.ts';
import { readDraft } from '../../edit/draft.ts';
import { accepted } from '../../testing/accepted.ts';
import { type ImportedChart, importPlcopen } from '../index.ts';

export function refusalOf(xml: string): string {
  const verdict = importPlcopen(xml);
  return verdict.ok ? 'accepted' : verdict.message;
}

export function phaseOf(text: string): PhaseTemplate {
  const { document, problems } = readDraft(text);
  if (document?.kind !== 'PhaseTemplate') throw new Error(`${problems[0]?.message}\n${text}`);
  return document;
}

/** The first chart of a file, with each note as `step: text`. */
export function imported(xml: string): ImportedChart & { spec: PhaseSpec; said: string[] } {
  const [chart] = accepted(importPlcopen(xml)).charts;
  if (!chart) throw new Error('No chart');
  return { ...chart, spec: phaseOf(chart.text).spec, said: chart.notes.map(({ step, text }) => `${step}: ${text}`) };
}

export const after = (...ids: number[]): string =>
  ids.map((id) => `<connectionPointIn><connection refLocalId="${id}"/></connectionPointIn>`).join('');
export const st = (code: string): string => `<ST><![CDATA[${code}]]></ST>`;
export const node = (kind: string, id: number, above: number[], attributes = '', inside = ''): string =>
  `<${kind} localId="${id}" ${attributes}><position x="0" y="0"/>${after(...above)}${inside}</${kind}>`;
export const first = node('step', 1, [], 'name="A" initialStep="true"');
export const step = (id: number, name: string, ...above: number[]): string => node('step', id, above, `name="${name}"`);
export const transition = (id: number, above: number, code = 'TRUE', attributes = ''): string =>
  node('transition', id, [above], attributes, `<condition><inline name="">${st(code)}</inline></condition>`);

export const pou = (sfc: string, rest = '', name = 'P'): string =>
  `<pou name="${name}" pouType="program">${rest}<body><SFC>${sfc}</SFC></body></pou>`;
export const project = (pous: string, types = ''): string =>
  `<project xmlns="http://www.plcopen.org/xml/tc6_0201"><types><dataTypes>${types}</dataTypes><pous>${pous}</pous></types></project>`;
export const file = (sfc: string, rest = ''): string => project(pou(sfc, rest));

/** An action that runs once, as the step `above` starts. */
export const entry = (id: number, above: number, code: string): string =>
  node('actionBlock', id, [above], '', `<action qualifier="P1"><inline>${st(code)}</inline></action>`);
export const variable = (name: string, type: string, value = '', attributes = ''): string =>
  `<variable name="${name}" ${attributes}><type><${type}/></type>${value && `<initialValue><simpleValue value="${value}"/></initialValue>`}</variable>`;

/** Matches a list of texts, each of which contains its part. */
export const has = (...parts: string[]): unknown[] => parts.map((part) => expect.stringContaining(part));
