/** A POU's interface as parameters and outputs, with a note wherever a variable meant more in the PLC. */
import {
  type ChartStep,
  type ParameterSpec,
  type PhaseSpec,
  type Scalar,
  SCALAR_TYPES,
  type ScalarType,
} from '../documents/model.ts';
import { tokenize } from '../st/syntax/lexer.ts';
import { declaration, typeText, valueText } from './declaration-text.ts';
import type { Pou } from './pou.ts';
import { blockAdvice } from './read-diagram.ts';
import type { Word, Words } from './st-words.ts';
import { attribute, childrenOf, firstAt, isSet, type XmlElement } from './xml.ts';

const SHARED = new Set(['externalVars', 'globalVars', 'inOutVars', 'accessVars']);

/** Undefined for anything but a literal. */
function literal(text: string, type: ScalarType): Scalar | undefined {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'end' && kind !== 'prefix' && kind !== '+');
  const sign = tokens[0]?.kind === '-' ? -1 : 1;
  const [token, extra] = tokens.slice(sign < 0 ? 1 : 0);
  if (!token || extra) return undefined;
  const { kind, value } = token;
  if (type === 'BOOL') return /^(?:TRUE|FALSE|integer)$/.test(kind) ? kind === 'TRUE' || value === 1 : undefined;
  if (type === 'STRING') return kind === 'string' ? value : undefined;
  if (type === 'TIME') return kind === 'time' ? text : undefined;
  return kind === 'integer' || kind === 'real' ? sign * Number(value) : undefined;
}

function zeroText(type: ScalarType): string {
  return { BOOL: 'FALSE', STRING: "''", TIME: 'T#0s', REAL: '0.0', LREAL: '0.0' }[type as string] ?? '0';
}

export function readVariables(words: Words, initial: ChartStep, pou: Pou): Pick<PhaseSpec, 'parameters' | 'outputs'> {
  const [parameters, outputs]: [ParameterSpec[], ParameterSpec[]] = [[], []];
  const starts: string[] = [];
  const undeclared = new Map(words);
  const noteOnFirst = (word: Word | undefined, text: string): void => {
    const [step] = word?.steps ?? [];
    if (step) pou.note(step, text);
  };

  const read = (variable: XmlElement, list: XmlElement): void => {
    const name = attribute(variable, 'name');
    const key = name.toLowerCase();
    const word = words.get(key);
    const global = list.name === 'externalVars' ? pou.project.globals.get(key) : undefined;
    const written = typeText(firstAt(variable, 'type'));
    const type = SCALAR_TYPES.find((each) => each === written.toUpperCase());
    const start = valueText(firstAt(global ?? variable, 'initialValue'));
    const address = attribute(global ?? variable, 'address');
    const note = (text: string): void => noteOnFirst(word, text);
    pou.work(100);
    undeclared.delete(key);
    if (!type) {
      const isBlock = firstAt(variable, 'type', 'derived') && !pou.project.types.has(written.toLowerCase());
      if (!isBlock) {
        const text = `The variable ${declaration(variable).slice(0, -1)} was not declared here. Declare it under VAR in the action that uses it, or give each value a variable.`;
        if (word || /^(?:in|out)putVars$/.test(list.name)) pou.note([...(word?.steps ?? [])][0] ?? initial, text);
      } else if (!pou.explained.has(key)) {
        const text = `${name} is a ${written} block, and there are no function blocks here. ${blockAdvice(written)}`;
        for (const step of word?.steps ?? []) pou.note(step, text);
      }
      return;
    }
    const spec = { name, type, description: pou.documentation(variable) };
    const value = literal(start, type);
    const isLinked = SHARED.has(list.name) || (address !== '' && list.name === 'localVars');
    if (list.name === 'inputVars') {
      parameters.push({ ...spec, default: value });
      if (start && value === undefined) pou.note(initial, `The input ${name} started as ${start}. Give it a default.`);
      note(
        `${name} was an input, which could change on any scan. Here it is a parameter, fixed at the start. If it comes from the plant, READ its tag.`,
      );
    } else if (list.name === 'outputVars') {
      outputs.push(spec);
      if (start) starts.push(`${name} := ${start};`);
      note(
        `${name} was an output, which could drive equipment. Here it is only recorded. To drive equipment, WRITE its tag.`,
      );
    } else if (isSet(list, 'constant') && value !== undefined) {
      if (word) parameters.push({ ...spec, default: value });
    } else if (address)
      note(`${name} was the I/O address ${address}. Here it is a plain variable: READ or WRITE its tag instead.`);
    else if (SHARED.has(list.name))
      note(`${name} was shared with other programs. Here only this phase sees it: READ or WRITE a tag instead.`);
    else if (word?.assigned) starts.push(`${name} := ${start || zeroText(type)};`);
    else
      note(
        `Nothing assigns ${name}, which started as ${start || zeroText(type)}. If it was set from outside, READ a tag or make it a parameter.`,
      );
    if (word && start && isLinked && !isSet(list, 'constant')) starts.push(`${name} := ${start};`);
    if (word && (isSet(list, 'retain') || isSet(list, 'persistent')))
      note(`${name} was retained. Here no value lasts from one run to the next.`);
  };

  for (const list of childrenOf(firstAt(pou.element, 'interface')))
    for (const variable of childrenOf(list, 'variable')) read(variable, list);
  for (const word of undeclared.values()) {
    if (word.assigned)
      noteOnFirst(
        word,
        `${word.written} is declared outside the chart. Here only this phase sees it: WRITE a tag instead.`,
      );
  }
  if (starts.length > 0)
    pou.note(
      initial,
      `Variables have no initial values here. Where one is read before it is assigned, assign it first: ${starts.join(' ')}`,
    );
  return { ...(parameters.length > 0 && { parameters }), ...(outputs.length > 0 && { outputs }) };
}
