/** A POU's interface as parameters and outputs, with a note wherever a variable meant more in the PLC. */
import {
  type ChartStep,
  type ParameterSpec,
  type PhaseSpec,
  SCALAR_TYPES,
  type ScalarType,
} from '../documents/model.ts';
import { declaration, literal, typeText, valueText, zeroText } from './declaration-text.ts';
import type { Pou } from './pou.ts';
import { blockAdvice } from './read-diagram.ts';
import { firstUser, type Words } from './st-words.ts';
import { attribute, childrenOf, firstAt, isSet, type XmlElement } from './xml.ts';

const SHARED = new Set(['externalVars', 'globalVars', 'inOutVars', 'accessVars']);

/** What goes wrong when a whole number is assigned to a variable that has lost its type. */
function untypedHazard(type: ScalarType): string | undefined {
  if (type === 'REAL' || type === 'LREAL') return 'whole numbers alone divide without a fraction: assign 1.0, not 1';
  if (type === 'BYTE' || type === 'WORD' || type === 'DWORD')
    return `a bare number has no width to shift, rotate or negate in: assign ${type}#1, not 1`;
  return undefined;
}

export function readVariables(words: Words, initial: ChartStep, pou: Pou): Pick<PhaseSpec, 'parameters' | 'outputs'> {
  return new VariableReader(words, initial, pou).read();
}

class VariableReader {
  readonly #words: Words;
  readonly #initial: ChartStep;
  readonly #pou: Pou;
  readonly #parameters: ParameterSpec[] = [];
  readonly #outputs: ParameterSpec[] = [];
  /** Assignments that would give the variables their initial values. */
  readonly #starts: string[] = [];

  constructor(words: Words, initial: ChartStep, pou: Pou) {
    this.#words = words;
    this.#initial = initial;
    this.#pou = pou;
  }

  read(): Pick<PhaseSpec, 'parameters' | 'outputs'> {
    const undeclared = new Map(this.#words);
    for (const list of childrenOf(firstAt(this.#pou.element, 'interface'))) {
      for (const variable of childrenOf(list, 'variable')) {
        const written = typeText(firstAt(variable, 'type'));
        const type = SCALAR_TYPES.find((each) => each === written.toUpperCase());
        this.#pou.work(100);
        undeclared.delete(attribute(variable, 'name').toLowerCase());
        if (type) this.#readScalar(variable, list, type);
        else this.#noteCompound(variable, list, written);
      }
    }
    for (const { assigned, written } of undeclared.values()) {
      if (assigned)
        this.#note(written, 'is declared outside the chart. Here only this phase sees it: WRITE a tag instead.');
    }
    if (this.#starts.length > 0)
      this.#pou.note(
        this.#initial,
        `Variables have no initial values here. Where one is read before it is assigned, assign it first: ${this.#starts.join(' ')}`,
      );
    const [parameters, outputs] = [this.#parameters, this.#outputs];
    return { ...(parameters.length > 0 && { parameters }), ...(outputs.length > 0 && { outputs }) };
  }

  /** On the first step that uses the variable, if any does. */
  #note(name: string, predicate: string): void {
    const step = firstUser(this.#words.get(name.toLowerCase()));
    if (step) this.#pou.note(step, `${name} ${predicate}`);
  }

  #noteCompound(variable: XmlElement, list: XmlElement, type: string): void {
    const name = attribute(variable, 'name');
    const word = this.#words.get(name.toLowerCase());
    const isBlock = firstAt(variable, 'type', 'derived') && !this.#pou.project.types.has(type.toLowerCase());
    if (!isBlock) {
      const text = `The variable ${declaration(variable).slice(0, -1)} was not declared here. Declare it under VAR in the action that uses it, or give each value a variable.`;
      if (word || /^(?:in|out)putVars$/.test(list.name)) this.#pou.note(firstUser(word) ?? this.#initial, text);
    } else if (!this.#pou.explained.has(name.toLowerCase())) {
      const text = `${name} is a ${type} block, and there are no function blocks here. ${blockAdvice(type)}`;
      for (const step of word?.steps ?? []) this.#pou.note(step, text);
    }
  }

  #readScalar(variable: XmlElement, list: XmlElement, type: ScalarType): void {
    const name = attribute(variable, 'name');
    const word = this.#words.get(name.toLowerCase());
    const origin = (list.name === 'externalVars' && this.#pou.project.globals.get(name.toLowerCase())) || variable;
    const start = valueText(firstAt(origin, 'initialValue'));
    const spec = { name, type, description: this.#pou.documentation(variable) };
    const value = literal(start, type);
    if (list.name === 'inputVars') {
      this.#parameters.push({ ...spec, default: value });
      if (start && value === undefined)
        this.#pou.note(this.#initial, `The input ${name} started as ${start}. Give it a default.`);
      this.#note(
        name,
        'was an input, which could change on any scan. Here it is a parameter, fixed at the start. If it comes from the plant, READ its tag.',
      );
    } else if (list.name === 'outputVars') {
      this.#outputs.push(spec);
      if (start) this.#starts.push(`${name} := ${start};`);
      this.#note(
        name,
        'was an output, which could drive equipment. Here it is only recorded. To drive equipment, WRITE its tag.',
      );
    } else if (word && isSet(list, 'constant') && value !== undefined)
      this.#parameters.push({ ...spec, default: value });
    else if (word) this.#notePlain(spec, list, attribute(origin, 'address'), start);
    if (isSet(list, 'retain') || isSet(list, 'persistent'))
      this.#note(name, 'was retained. Here no value lasts from one run to the next.');
  }

  /** Of a variable that the chart uses, and that here has no declaration. */
  #notePlain({ name, type }: ParameterSpec, list: XmlElement, address: string, start: string): void {
    const note = (predicate: string): void => this.#note(name, predicate);
    const isAssigned = this.#words.get(name.toLowerCase())?.assigned;
    const isLinked = address !== '' || SHARED.has(list.name);
    const first = start || zeroText(type);
    if (address) note(`was the I/O address ${address}. Here it is a plain variable: READ or WRITE its tag instead.`);
    else if (isLinked)
      note('was shared with other programs. Here only this phase sees it: READ or WRITE a tag instead.');
    else if (!isAssigned)
      note(
        `started as ${first}, and nothing assigns it. If it was set from outside, READ a tag or make it a parameter.`,
      );
    if (isLinked ? start : isAssigned) this.#starts.push(`${name} := ${first};`);
    if (list.name === 'tempVars') note('was set anew on every scan. Here it keeps its value from step to step.');
    const hazard = isAssigned && untypedHazard(type);
    if (hazard) note(`was declared ${type}. Here a variable has the type of what is assigned to it, and ${hazard}.`);
  }
}
