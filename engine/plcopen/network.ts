/** A drawn body as a graph. Only connections count: some tools put every element at 0,0. */
import { quote } from '../documents/spelling.ts';
import { byName } from './names.ts';
import { allAt, attribute, childrenOf, firstAt, textOf, Unfit, type XmlElement } from './xml.ts';

export interface Wire {
  element: XmlElement;
  /** The output that it leaves from. */
  pin: string;
}

/** As a note names it, such as `coil lamp (localId 2)`. */
export function describe(element: XmlElement): string {
  const words = [element.name, attribute(element, 'typeName'), attribute(element, 'instanceName'), operandOf(element)];
  return `${words.filter(Boolean).join(' ')} (localId ${attribute(element, 'localId')})`;
}

/** What is written on a variable's box, a contact or a coil. */
export function operandOf(element: XmlElement | undefined): string {
  return textOf(firstAt(element, 'expression') ?? firstAt(element, 'variable')).trim();
}

/** Before version 2, a condition's connections stand directly in it. */
function connectionsOf(holder: XmlElement): XmlElement[] {
  return [...allAt(holder, 'connectionPointIn', 'connection'), ...childrenOf(holder, 'connection')];
}

export class Network {
  readonly elements: XmlElement[];
  /** The parts of a diagram that have been read as a condition. */
  readonly read = new Set<XmlElement>();
  readonly #byId = new Map<string, XmlElement>();
  readonly #connectors: Map<string, XmlElement>;
  readonly #inputs = new Map<XmlElement, Wire[]>();
  readonly #outputs = new Map<XmlElement, Wire[]>();

  constructor(body: XmlElement, owner: string) {
    this.elements = childrenOf(body);
    this.#connectors = byName(childrenOf(body, 'connector'));
    for (const element of this.elements) {
      const id = attribute(element, 'localId');
      if (id === '' || element.name === 'comment') continue;
      if (this.#byId.has(id))
        throw new Unfit(`Two elements of ${quote(owner)} have the localId ${quote(id)}, so its links are ambiguous`);
      this.#byId.set(id, element);
    }
    for (const element of this.elements) {
      for (const { element: source, pin } of this.inputs(element)) {
        if (!this.#outputs.get(source)?.push({ element, pin })) this.#outputs.set(source, [{ element, pin }]);
      }
    }
    for (const wires of this.#outputs.values()) wires.sort((a, b) => Number(a.pin) - Number(b.pin) || 0);
  }

  /** `holder` is an element, a condition, or a pin of a block. */
  inputs(holder: XmlElement): Wire[] {
    const wires = this.#inputs.get(holder) ?? this.#wiresInto(holder);
    this.#inputs.set(holder, wires);
    return wires;
  }

  /** One of its connections comes from an element that the body does not have. */
  hasLooseInput(holder: XmlElement): boolean {
    return connectionsOf(holder).length > this.inputs(holder).length;
  }

  outputs(element: XmlElement): Wire[] {
    return this.#outputs.get(element) ?? [];
  }

  #wiresInto(holder: XmlElement): Wire[] {
    if (holder.name === 'continuation') {
      const element = this.#connectors.get(attribute(holder, 'name').toLowerCase());
      return element ? [{ element, pin: '' }] : [];
    }
    return connectionsOf(holder).flatMap((each) => {
      const element = this.#byId.get(attribute(each, 'refLocalId'));
      return element ? { element, pin: attribute(each, 'formalParameter') } : [];
    });
  }
}
