/** How HTTP and NATS alike carry a CloudEvent's attributes. */
import { unescape } from 'node:querystring';
import type { EventMessage } from './broker.ts';

const PREFIX = 'ce-';

export function attributesIn(headers: Iterable<[string, unknown]>): Map<string, string> {
  const attributes = new Map<string, string>();
  let contentType: string | undefined;
  for (const [header, value] of headers) {
    const name = header.toLowerCase();
    const text = String(value).trim();
    if (name === 'content-type') contentType = text;
    if (!name.startsWith(PREFIX)) continue;
    const unquoted = /^"(.*)"$/.exec(text)?.[1]?.replace(/\\(.)/g, '$1') ?? text;
    attributes.set(name.slice(PREFIX.length), unescape(unquoted));
  }
  return contentType ? attributes.set('datacontenttype', contentType) : attributes;
}

export function headersOf({ attributes }: EventMessage): Record<string, string> {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) =>
      name === 'datacontenttype'
        ? ['Content-Type', value]
        : [`${PREFIX}${name}`, value.replace(/[^!#$&-~]+/g, encodeURIComponent)],
    ),
  );
}
