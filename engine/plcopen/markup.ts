/** Writes XML. Every string is text, so no name or code can become markup. */
import type { XmlElement } from './xml.ts';

export type Attributes = Record<string, string | number | boolean | undefined>;
export type Content = XmlElement | string | undefined | false;

/** XML 1.0 has no way to write these, not even as a reference. */
export const UNWRITABLE = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const NAMED: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function tag(name: string, attributes: Attributes = {}, ...content: (Content | Content[])[]): XmlElement {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return {
    name,
    attributes: Object.fromEntries(given.map(([key, value]) => [key, String(value)])),
    content: content.flat().filter((item) => item !== undefined && item !== false),
  };
}

/** A parser would turn a bare carriage return into a line feed, and in an attribute all white space into spaces. */
function escaped(text: string, special: RegExp): string {
  return text.replace(special, (sign) => NAMED[sign] ?? `&#${sign.charCodeAt(0)};`);
}

function written({ name, attributes, content }: XmlElement, margin: string): string {
  const pairs = Object.entries(attributes).map(([key, value = '']) => ` ${key}="${escaped(value, /[&<>"\t\n\r]/g)}"`);
  const head = `<${name}${pairs.join('')}`;
  if (content.length === 0) return `${head}/>`;
  const spread = content.every((item) => typeof item !== 'string');
  const inner = spread ? `${margin}  ` : '';
  const parts = content.map((item) => (typeof item === 'string' ? escaped(item, /[&<>\r]/g) : written(item, inner)));
  return `${head}>${inner}${parts.join(inner)}${spread ? margin : ''}</${name}>`;
}

export function writeXml(root: XmlElement): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${written(root, '\n')}\n`;
}
