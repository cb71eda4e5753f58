import { byName } from './names.ts';
import { attribute, childrenOf, descendants, type XmlElement } from './xml.ts';

/** What a file declares outside its POUs, by name in lower case. */
export interface Project {
  types: ReadonlyMap<string, XmlElement>;
  functions: ReadonlyMap<string, XmlElement>;
  globals: ReadonlyMap<string, XmlElement>;
  /** The functions that some draft has taken in. */
  taken: Set<XmlElement>;
  /** Spent on all that has been read from the file. */
  work: number;
}

/** Without what differs between two copies of one declaration. */
function essence({ name, attributes, content }: XmlElement): unknown[] {
  if (name === 'addData' || name === 'documentation') return [];
  const inside = content.flatMap((item) => (typeof item === 'string' ? item.trim() || [] : essence(item)));
  return [[name, attributes, inside]];
}

/** A file with several PLCs may declare one name in different ways. It is then unknown, and so a problem where it is used. */
function unambiguous(elements: XmlElement[]): Map<string, XmlElement> {
  const named = byName(elements);
  const texts = new Map<string, string>();
  for (const element of named.size < elements.length ? elements : []) {
    const [key, text] = [attribute(element, 'name').toLowerCase(), JSON.stringify(essence(element))];
    if ((texts.get(key) ?? text) !== text) named.delete(key);
    texts.set(key, text);
  }
  return named;
}

export function projectOf(root: XmlElement): Project {
  return {
    types: unambiguous(descendants(root, 'dataType')),
    functions: unambiguous(descendants(root, 'pou').filter((pou) => attribute(pou, 'pouType') === 'function')),
    globals: unambiguous(descendants(root, 'globalVars').flatMap((list) => childrenOf(list, 'variable'))),
    taken: new Set(),
    work: 0,
  };
}
