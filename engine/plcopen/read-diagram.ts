/** A ladder or block diagram as one ST expression. That is exact for as long as nothing in it has a memory. */
import { LIMITS } from '../limits.ts';
import { CYCLIC_BLOCKS } from '../st/library.ts';
import { type Network, operandOf, type Wire } from './network.ts';
import type { Pou } from './pou.ts';
import { allAt, attribute, isSet, type XmlElement } from './xml.ts';

/** Its message completes "The condition …". */
export class NoExpression extends Error {}

const LOGIC = new Set(['AND', 'OR', 'XOR']);
const OPERATORS = new Map(
  Object.entries({ GT: '>', GE: '>=', EQ: '=', LE: '<=', LT: '<', NE: '<>', ADD: '+', SUB: '-', MUL: '*', DIV: '/' }),
);

function operand(text: string): string {
  if (/^[\p{L}\p{N}_.#%]+$/u.test(text)) return text;
  // A comment on the last line would take the bracket in.
  return text.includes('//', text.lastIndexOf('\n')) ? `(${text}\n)` : `(${text})`;
}

export function negation(text: string): string {
  return `NOT ${operand(text)}`;
}

function logic(operator: string, terms: string[]): string {
  if (terms.length === 1) return terms.join('');
  return terms.map((term) => (/^NOT [\p{L}\p{N}_.]+$/u.test(term) ? term : operand(term))).join(` ${operator} `);
}

export function blockAdvice(type: string): string {
  return CYCLIC_BLOCKS.get(type.toLowerCase()) ?? 'Write what it does as a function, or leave it to the equipment.';
}

export class DiagramReader {
  readonly #network: Network;
  readonly #pou: Pou;
  readonly #note: (text: string) => void;
  readonly #instances = new Set<XmlElement>();
  #depth = 0;

  constructor(network: Network, pou: Pou, note: (text: string) => void) {
    this.#network = network;
    this.#pou = pou;
    this.#note = note;
  }

  /** Wires that meet are in parallel. */
  into(holder: XmlElement): string {
    const wires = this.#network.inputs(holder);
    if (wires.length === 0 || this.#network.hasLooseInput(holder))
      throw new NoExpression('has an input that is connected to nothing');
    if (++this.#depth > LIMITS.stDepth) throw new NoExpression('is wired in a circle, or too deeply');
    const terms = wires.map((wire) => this.#pou.keep(this.#outOf(wire)));
    this.#depth--;
    return logic('OR', terms);
  }

  /** With the negation that is drawn on `pin`. */
  modified(text: string, pin: XmlElement | undefined): string {
    for (const modifier of ['edge', 'storage']) {
      const how = attribute(pin, modifier).toLowerCase();
      if (how !== '' && how !== 'none')
        throw new NoExpression(`has the ${modifier} modifier "${how}" on ${text}, which needs a scan cycle`);
    }
    return isSet(pin, 'negated') ? negation(text) : text;
  }

  #outOf({ element, pin }: Wire): string {
    this.#network.read.add(element);
    switch (element.name) {
      case 'leftPowerRail':
        return 'TRUE';
      case 'connector':
      case 'continuation':
        return this.into(element);
      case 'inVariable':
        return this.modified(operandOf(element), element);
      case 'contact': {
        const [before, own] = [this.into(element), this.modified(operandOf(element), element)];
        return before === 'TRUE' ? own : logic('AND', [before, own]);
      }
      case 'block':
        return this.#block(element, pin);
      default:
        throw new NoExpression(`is wired through an element of the kind ${element.name}`);
    }
  }

  #block(block: XmlElement, pin: string): string {
    const [type, instance] = [attribute(block, 'typeName'), attribute(block, 'instanceName')];
    const nameOf = (each: XmlElement | undefined): string => attribute(each, 'formalParameter');
    const outputs = allAt(block, 'outputVariables', 'variable');
    const result = outputs.find((each) => nameOf(each).toUpperCase() !== 'ENO');
    const output = outputs.find((each) => nameOf(each).toLowerCase() === pin.toLowerCase()) ?? result;
    const inputs = [...allAt(block, 'inputVariables', 'variable'), ...allAt(block, 'inOutVariables', 'variable')];
    this.#pou.work(inputs.length + outputs.length);
    const given = (each: XmlElement): string => this.modified(this.into(each), each);
    const called = (name: string, pins: XmlElement[]): string =>
      `${name}(${pins.map((each) => `${nameOf(each)} := ${given(each)}`).join(', ')})`;
    const wired = inputs.filter((each) => this.#network.inputs(each).length > 0);
    if (instance !== '') {
      if (!this.#instances.has(block)) {
        this.#instances.add(block);
        const call = called(instance, wired);
        this.#pou.explained.add(instance.toLowerCase());
        this.#note(`depends on the ${type} block ${call}, and there are no function blocks here. ${blockAdvice(type)}`);
      }
      return this.modified(`${instance}.${nameOf(output) || pin}`, output);
    }
    const isEnable = (each: XmlElement): boolean => nameOf(each).toUpperCase() === 'EN';
    if (output !== result || wired.some((each) => isEnable(each) && given(each) !== 'TRUE'))
      throw new NoExpression(`uses EN, ENO or a second output of the block ${type}`);
    const pins = inputs.filter((each) => !isEnable(each));
    // A block lists its pins by their kind, which need not be the order in which its function declares them.
    if (this.#pou.project.functions.has(type.toLowerCase()) && pins.every(nameOf))
      return this.modified(called(type, pins), output);
    const place = (each: XmlElement): number => Number(/^IN(\d+)$/i.exec(nameOf(each))?.[1]);
    if (!pins.map(place).includes(NaN)) pins.sort((a, b) => place(a) - place(b));
    return this.modified(applied(type, pins.map(given)), output);
  }
}

function applied(type: string, values: string[]): string {
  const name = type.toUpperCase();
  if (LOGIC.has(name) && values.length > 1) return logic(name, values);
  if (name === 'NOT' && values.length === 1) return negation(values.join(''));
  if (OPERATORS.has(name) && values.length === 2) return values.map(operand).join(` ${OPERATORS.get(name)} `);
  return `${type}(${values.join(', ')})`;
}
