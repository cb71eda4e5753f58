import { attribute, type XmlElement } from './xml.ts';

/** IEC 61131-3 ignores the letter case of names. */
export function byName(elements: readonly XmlElement[]): Map<string, XmlElement> {
  return new Map(elements.map((element) => [attribute(element, 'name').toLowerCase(), element]));
}

/** Gives each name once, whatever its letter case: a repeat gets a number. */
export function uniqueNames(separator: string): (wanted: string) => string {
  const repeats = new Map<string, number>();
  return (wanted) => {
    const key = wanted.toLowerCase();
    let [name, count] = [wanted, repeats.get(key) ?? 1];
    while (repeats.has(name.toLowerCase())) name = `${wanted}${separator}${++count}`;
    repeats.set(name.toLowerCase(), 1).set(key, count);
    return name;
  };
}
