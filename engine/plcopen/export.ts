import { durationMs, formatDuration } from '../documents/duration.ts';
import { cleanText } from '../documents/load.ts';
import { CHART_NAMES, type ParameterSpec, type PhaseTemplate } from '../documents/model.ts';
import { utf8Bytes } from '../documents/scalar.ts';
import { readDraft } from '../edit/draft.ts';
import { LIMITS } from '../limits.ts';
import { quoted } from '../st/syntax/literals.ts';
import { asIdentifier } from '../st/syntax/token.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { barToExport } from './formats.ts';
import { FUNCTIONS, HOLD_WHEN, mark, SOURCE_DATA } from './marks.ts';
import { tag, UNWRITABLE, writeXml } from './markup.ts';
import { documentation, stBody } from './sheet.ts';
import { writeChart } from './write-chart.ts';
import { Unfit, type XmlElement } from './xml.ts';

const NAMESPACES = { xmlns: 'http://www.plcopen.org/xml/tc6_0201', 'xmlns:xhtml': 'http://www.w3.org/1999/xhtml' };

/**
 * The text of a phase as a PLCopen TC6 2.01 project. It may be a draft, as long as its links lead to steps.
 * `createdAt` is a time in ISO 8601. A refusal calls the document "It".
 */
export function exportPlcopen(text: string, createdAt: string): Verdict<string> {
  const { document, problems } = readDraft(text);
  const fault = barToExport(document, problems);
  if (fault || !document) return refuse('invalid-value', `It has an error at line ${fault?.line}: ${fault?.message}`);
  if (document.kind !== 'PhaseTemplate')
    return refuse('invalid-value', `It is a ${document.kind}, and only a phase can be written as PLCopen XML`);
  try {
    const xml = writeXml(project(document, cleanText(text), createdAt));
    const code = xml.match(UNWRITABLE)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    if (code) throw new Unfit(`It holds the character U+${code}, which XML cannot`);
    if (utf8Bytes(xml) > LIMITS.xmlBytes)
      throw new Unfit(`It would be over the limit of ${LIMITS.xmlBytes / 2 ** 20} MB for an XML file`);
    return { ok: true, value: xml };
  } catch (error) {
    if (error instanceof Unfit) return refuse('invalid-value', error.message);
    throw error;
  }
}

function project(phase: PhaseTemplate, text: string, createdAt: string): XmlElement {
  const scalings = ['fbd', 'ld', 'sfc'].map((language) => tag(language, {}, tag('scaling', { x: 1, y: 1 })));
  return tag(
    'project',
    NAMESPACES,
    tag('fileHeader', {
      companyName: '',
      productName: 'Phaseline',
      productVersion: phase.apiVersion,
      creationDateTime: createdAt,
    }),
    tag('contentHeader', { name: phase.metadata.name }, tag('coordinateInfo', {}, scalings)),
    tag('types', {}, tag('dataTypes'), tag('pous', {}, phaseElement(phase, text))),
    tag('instances', {}, tag('configurations')),
  );
}

function literalOf({ type, default: value }: ParameterSpec): string | undefined {
  if (value === undefined) return undefined;
  if (type === 'STRING') return quoted(String(value));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return type === 'TIME' ? `T#${formatDuration(durationMs(value) ?? 0)}` : String(value);
}

function variable(spec: ParameterSpec): XmlElement {
  const value = literalOf(spec);
  return tag(
    'variable',
    { name: spec.name },
    tag('type', {}, tag(spec.type === 'STRING' ? 'string' : spec.type)),
    value !== undefined && tag('initialValue', {}, tag('simpleValue', { value })),
    documentation(spec.description),
  );
}

/** The action chart is the body of a function block. The other charts share its variables, so they are its actions. */
export function phaseElement({ metadata, spec }: PhaseTemplate, text: string): XmlElement {
  let serial = 0;
  const nextId = (): number => ++serial;
  const list = (name: string, items: XmlElement[] = []): XmlElement | false => items.length > 0 && tag(name, {}, items);
  const named = (kind: string, name: string, body: XmlElement, description?: string): XmlElement =>
    tag(kind, { name }, tag('body', {}, body), documentation(description));
  const body = writeChart(spec.actionChart, nextId);
  const actions = CHART_NAMES.flatMap((name) =>
    name !== 'actionChart' && spec[name] ? named('action', name, writeChart(spec[name], nextId)) : [],
  );
  if (spec.functionsST !== undefined) actions.push(named('action', FUNCTIONS, stBody(spec.functionsST)));
  const holds = spec.holdWhen?.map(({ conditionST, reason }, index) =>
    named('transition', `${HOLD_WHEN}${index + 1}`, stBody(conditionST), reason),
  );
  const source = tag('document', { xmlns: SOURCE_DATA, 'xml:space': 'preserve' }, text);
  return tag(
    'pou',
    { name: asIdentifier(metadata.name), pouType: 'functionBlock', globalId: mark('phase', 0) },
    tag(
      'interface',
      {},
      list('inputVars', spec.parameters?.map(variable)),
      list('outputVars', spec.outputs?.map(variable)),
    ),
    list('actions', actions),
    list('transitions', holds),
    tag('body', {}, body),
    tag('addData', {}, tag('data', { name: SOURCE_DATA, handleUnknown: 'preserve' }, source)),
    documentation(spec.description),
  );
}
