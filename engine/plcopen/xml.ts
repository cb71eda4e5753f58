/** XML as a tree. Prefixes are dropped: the three namespaces of PLCopen name the same elements. */
import { SaxesParser } from 'saxes';
import { utf8Bytes } from '../documents/scalar.ts';
import { LIMITS } from '../limits.ts';

export interface XmlElement {
  name: string;
  attributes: Readonly<Partial<Record<string, string>>>;
  content: (XmlElement | string)[];
}

/** Ends an import or an export. Its message is for the author. */
export class Unfit extends Error {}

export const XML_TOO_LARGE = `It is over the limit of ${LIMITS.xmlBytes / 2 ** 20} MB for an XML file`;

export function parseXml(text: string): XmlElement {
  if (text.length > LIMITS.xmlBytes || utf8Bytes(text) > LIMITS.xmlBytes) throw new Unfit(XML_TOO_LARGE);
  if (!/^\s*</.test(text)) throw new Unfit(text.trim() === '' ? 'It is empty' : 'It is not XML');
  const top: XmlElement = { name: '', attributes: {}, content: [] };
  const open = [top];
  let elements = 0;
  const parser = new SaxesParser();
  const append = (item: XmlElement | string): void => void open.at(-1)?.content.push(item);
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    throw new Unfit(`It is not well-formed XML at line ${parser.line}, column ${parser.column}: ${cause}`);
  });
  parser.on('doctype', () => {
    throw new Unfit('It has a DOCTYPE, which may declare entities, and PLCopen XML needs neither. Remove it');
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++elements > LIMITS.xmlElements) throw new Unfit(`It is over the limit of ${LIMITS.xmlElements} XML elements`);
    if (open.length > LIMITS.documentDepth)
      throw new Unfit(`Its elements are nested deeper than the limit of ${LIMITS.documentDepth}`);
    const element = { name: name.slice(name.indexOf(':') + 1), attributes, content: [] };
    append(element);
    open.push(element);
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', append);
  parser.on('cdata', append);
  parser.write(text).close();
  return childrenOf(top)[0] ?? top;
}

export function childrenOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.content ?? []).filter(
    (item): item is XmlElement => typeof item !== 'string' && (name === undefined || item.name === name),
  );
}

/** All that are at this path below `parent`. */
export function allAt(parent: XmlElement | undefined, ...path: string[]): XmlElement[] {
  return path.reduce((found, name) => found.flatMap((each) => childrenOf(each, name)), parent ? [parent] : []);
}

export function firstAt(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return allAt(parent, ...path)[0];
}

/** At any depth, since vendors put whole programs inside `addData`. */
export function descendants(parent: XmlElement, name: string): XmlElement[] {
  return childrenOf(parent).flatMap((child) => (child.name === name ? child : descendants(child, name)));
}

export function attribute(element: XmlElement | undefined, name: string): string {
  return element?.attributes[name]?.trim() ?? '';
}

export function isSet(element: XmlElement | undefined, name: string): boolean {
  return /^(?:true|1)$/i.test(attribute(element, name));
}

const PARAGRAPHS = new Set(['xhtml', 'html', 'body', 'div', 'p']);

/** Plain, or written as XHTML. */
export function textOf(element: XmlElement | undefined): string {
  if (!element) return '';
  if (element.name === 'br') return '\n';
  const children = childrenOf(element);
  const inParagraphs =
    children.length > 0 &&
    element.content.every((item) => (typeof item === 'string' ? item.trim() === '' : PARAGRAPHS.has(item.name)));
  if (inParagraphs) return children.map(textOf).join('\n');
  return element.content.map((item) => (typeof item === 'string' ? item : textOf(item))).join('');
}
