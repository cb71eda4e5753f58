/** All the actions of a step, as its one action and perhaps a sub-chart. */
import type { Chart, ChartStep } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { tokenize } from '../st/syntax/lexer.ts';
import type { Network } from './network.ts';
import { languageOf, type Pou } from './pou.ts';
import { treatCode, treatVariable } from './qualifiers.ts';
import { asComment } from './read-condition.ts';
import { allAt, attribute, childrenOf, firstAt, isSet, textOf, type XmlElement } from './xml.ts';

interface Association {
  qualifier: string;
  duration: string;
  /** Of an action or a BOOL variable. Empty for an inline action. */
  name: string;
  inline?: XmlElement;
  /** It cannot be a variable. */
  isAction?: boolean;
}

/** TwinCAT and CODESYS keep a step's properties in `addData`, each under a GUID. These are its three actions. */
const STEP_ACTIONS = new Map([
  ['a6b08bd8-b696-47e3-9cbf-7408b61c9ff8', 'P1'],
  ['700a583f-b4d4-43e4-8c14-629c7cd3bec8', 'N'],
  ['a2621e18-7de3-4ea6-ae6d-89e9e0b7befd', 'P0'],
]);
const STEP_COMMENT = '7d894980-aeea-405c-a0f6-e2b26429c58f';
/** The name and the initial flag, which the standard's own attributes repeat. */
const REPEATED = new Set(['38391c6d-6d4a-42f8-8ee7-9f45e5adafa8', '6844a48e-46c2-4cc8-a185-a478f3b99cc0']);

function vendorActions(element: XmlElement, step: ChartStep, pou: Pou): Association[] {
  const properties = new Map<string, string>();
  for (const property of allAt(element, 'addData', 'data', 'attributes', 'attribute')) {
    const [guid, value] = [attribute(property, 'guid').toLowerCase(), textOf(property).trim()];
    if (value === '' || REPEATED.has(guid)) continue;
    if (STEP_ACTIONS.has(guid)) properties.set(guid, value);
    else if (guid === STEP_COMMENT) step.description ??= pou.keep(value);
    else if (!/^(?:false|0)$/i.test(value))
      pou.note(step, `The step had a vendor's setting of ${quote(value)}, such as a time limit. It was left out.`);
  }
  return [...STEP_ACTIONS].flatMap(([guid, qualifier]) => {
    const name = properties.get(guid);
    return name ? { qualifier, duration: '', name, isAction: true } : [];
  });
}

function blockActions(block: XmlElement, step: ChartStep, pou: Pou): Association[] {
  if (isSet(block, 'negated')) pou.note(step, 'An action block of the step was negated. Here it is not.');
  return childrenOf(block, 'action').map((action) => {
    const indicator = attribute(action, 'indicator');
    if (indicator) pou.note(step, `An action had the indicator variable ${indicator}. Nothing sets it here.`);
    return {
      qualifier: attribute(action, 'qualifier').toUpperCase() || 'N',
      duration: attribute(action, 'duration'),
      name: attribute(firstAt(action, 'reference'), 'name'),
      inline: firstAt(action, 'inline'),
    };
  });
}

/** `readSubChart` gives undefined for a body with no steps. */
export function readActions(
  element: XmlElement,
  step: ChartStep,
  network: Network,
  pou: Pou,
  readSubChart: (body: XmlElement) => Chart | undefined,
): void {
  const note = (text: string): void => pou.note(step, text);
  if (isSet(element, 'negated')) note('The step was negated. Here it is not.');
  const blocks = network.outputs(element).filter((wire) => wire.element.name === 'actionBlock');
  const associations = [
    ...vendorActions(element, step, pou),
    ...blocks.flatMap((wire) => blockActions(wire.element, step, pou)),
  ];
  if (element.name === 'macroStep') {
    const body = firstAt(element, 'body', 'SFC');
    step.subChart = body && readSubChart(body);
    if (!step.subChart) note('This was a macro step, and the file has no steps for it.');
  }
  const pieces: string[] = [];
  for (const { qualifier, duration, name, inline, isAction } of associations) {
    pou.work(10);
    const time = duration || 'T#0s';
    const named = pou.actions.get(name.toLowerCase());
    const language = languageOf(inline ?? firstAt(named, 'body'));
    const title = name ? `The action ${name}` : 'An inline action';
    if (named) pou.used.add(named);
    if (!inline && !named) {
      if (isAction || name === '') {
        note(`${title} is not in the file.`);
        continue;
      }
      const { runs, note: text } = treatVariable(qualifier, time, name, step.name);
      const code = `${name} := ${qualifier === 'R' ? 'FALSE' : 'TRUE'};`;
      pieces.push(pou.keep(runs ? code : asComment(code)));
      if (text) note(text);
    } else if (language?.name === 'ST') {
      const code = pou.text(language);
      const subject = name ? title : `The inline action ${quote(code.split('\n', 1).join(''))}`;
      const { runs, note: text } = treatCode(qualifier, time, subject, step.name);
      if (qualifier !== 'R' || inline) pieces.push(pou.keep(runs ? code : asComment(code)));
      if (text && code !== '') note(text);
    } else if (language?.name === 'SFC' && !step.subChart && qualifier !== 'R') {
      step.subChart = readSubChart(language);
      if (!pou.ours)
        note(`${title} (qualifier ${qualifier}) was a chart. It is the sub-chart now, whose end the step waits for.`);
    } else {
      if (language?.name === 'IL') pieces.push(pou.keep(asComment(pou.text(language))));
      if (named && language?.name === 'SFC') pou.used.delete(named);
      const blockTypes = new Set(childrenOf(language, 'block').map((block) => attribute(block, 'typeName')));
      const using = blockTypes.size > 0 ? `, with ${[...blockTypes].join(' and ')}` : '';
      const written = language?.name ?? 'an unknown language';
      note(`${title} (qualifier ${qualifier}) is written in ${written}${using}, and was left out. Write it in ST.`);
    }
  }
  if (pieces.length > 0) step.actionST = joined(pieces, note);
}

function joined(pieces: string[], note: (text: string) => void): string {
  const closed = pieces.slice(0, -1).map((code) => {
    const tokens = tokenize(code).filter(({ kind }) => kind !== 'end');
    if (tokens.some(({ kind }) => kind === 'RETURN'))
      note('Several actions are one now, so a RETURN in one of them also skips those after it.');
    const last = tokens.at(-1);
    return !last || last.kind === ';' ? code : `${code.slice(0, last.end)};${code.slice(last.end)}`;
  });
  return [...closed, ...pieces.slice(-1)].join('\n');
}
