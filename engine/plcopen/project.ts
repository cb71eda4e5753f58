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

export function projectOf(root: XmlElement): Project {
  return {
    types: byName(descendants(root, 'dataType')),
    functions: byName(descendants(root, 'pou').filter((pou) => attribute(pou, 'pouType') === 'function')),
    globals: byName(descendants(root, 'globalVars').flatMap((list) => childrenOf(list, 'variable'))),
    taken: new Set(),
    work: 0,
  };
}
