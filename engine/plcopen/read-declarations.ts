/** The types, functions and actions that a chart's ST names, as its `functionsST`. */
import type { ChartStep } from '../documents/model.ts';
import { byName, languageOf, type Pou } from './pou.ts';
import { addWords, type Words } from './st-words.ts';
import { allAt, attribute, childrenOf, descendants, firstAt, isSet, type XmlElement } from './xml.ts';

/** What a file declares outside its POUs, by name in lower case. */
export interface Project {
  types: ReadonlyMap<string, XmlElement>;
  functions: ReadonlyMap<string, XmlElement>;
  globals: ReadonlyMap<string, XmlElement>;
  /** The functions that some draft has taken in. */
  taken: Set<XmlElement>;
}

export function projectOf(root: XmlElement): Project {
  return {
    types: byName(descendants(root, 'dataType')),
    functions: byName(descendants(root, 'pou').filter((pou) => attribute(pou, 'pouType') === 'function')),
    globals: byName(descendants(root, 'globalVars').flatMap((list) => childrenOf(list, 'variable'))),
    taken: new Set(),
  };
}

const range = (element: XmlElement): string => `${attribute(element, 'lower')}..${attribute(element, 'upper')}`;

/** `holder` is a `type`, `baseType` or `returnType`. */
export function typeText(holder: XmlElement | undefined): string {
  const [type] = childrenOf(holder);
  const base = (): string => typeText(firstAt(type, 'baseType'));
  switch (type?.name) {
    case 'derived':
      return attribute(type, 'name');
    case 'string':
    case 'wstring':
      return 'STRING';
    case 'array':
      return `ARRAY[${childrenOf(type, 'dimension').map(range).join(', ')}] OF ${base()}`;
    case 'subrangeSigned':
    case 'subrangeUnsigned':
      return `${base()}(${childrenOf(type, 'range').map(range).join('')})`;
    case 'struct':
      return `STRUCT ${childrenOf(type, 'variable').map(declaration).join(' ')} END_STRUCT`;
    case 'enum': {
      const members = allAt(type, 'values', 'value').map((each) =>
        [attribute(each, 'name'), attribute(each, 'value')].filter(Boolean).join(' := '),
      );
      return `(${members.join(', ')})`;
    }
    default:
      return type?.name ?? '';
  }
}

/** Empty when `holder` has no value. */
export function valueText(holder: XmlElement | undefined): string {
  const [value] = childrenOf(holder);
  const items = childrenOf(value, 'value');
  if (value?.name === 'structValue')
    return `(${items.map((item) => `${attribute(item, 'member')} := ${valueText(item)}`).join(', ')})`;
  if (value?.name !== 'arrayValue') return attribute(value, 'value');
  const repeated = (item: XmlElement): string => {
    const times = attribute(item, 'repetitionValue') || '1';
    return times === '1' ? valueText(item) : `${times}(${valueText(item)})`;
  };
  return `[${items.map(repeated).join(', ')}]`;
}

export function declaration(element: XmlElement): string {
  const initial = valueText(firstAt(element, 'initialValue'));
  const type = typeText(firstAt(element, 'type') ?? firstAt(element, 'baseType'));
  return `${attribute(element, 'name')} : ${type}${initial && ` := ${initial}`};`;
}

const SECTIONS = new Map([
  ['inputVars', 'VAR_INPUT'],
  ['outputVars', 'VAR_OUTPUT'],
  ['inOutVars', 'VAR_IN_OUT'],
  ['localVars', 'VAR'],
  ['tempVars', 'VAR'],
]);

function functionText(element: XmlElement, code: string): string {
  const result = typeText(firstAt(element, 'interface', 'returnType'));
  const sections = childrenOf(firstAt(element, 'interface')).flatMap((list) => {
    const head = SECTIONS.get(list.name);
    const constant = head === 'VAR' && isSet(list, 'constant') ? ' CONSTANT' : '';
    return head ? `${head}${constant} ${childrenOf(list, 'variable').map(declaration).join(' ')} END_VAR` : [];
  });
  const inside = [...sections, code].join('\n').replace(/^(?=.)/gm, '  ');
  return `FUNCTION ${attribute(element, 'name')}${result && ` : ${result}`}\n${inside}\nEND_FUNCTION`;
}

/** Adds the words of the actions that are called to `words`, since those share the chart's variables. */
export function readDeclarations(words: Words, project: Project, pou: Pou): string | undefined {
  const wanted = new Map<string, ChartStep | undefined>([...words].map(([key, { steps }]) => [key, [...steps][0]]));
  const texts: string[] = [];
  for (const [key, step] of wanted) {
    const [type, action] = [project.types.get(key), pou.actions.get(key)];
    const callee = action ?? project.functions.get(key);
    if (!step || (!type && !callee)) continue;
    const language = languageOf(firstAt(callee, 'body'));
    let text = type && `TYPE ${declaration(type)} END_TYPE`;
    if (callee && language?.name === 'ST') {
      text = functionText(callee, pou.text(language));
      (action ? pou.used : project.taken).add(callee);
      if (action) addWords(words, pou.text(language), step);
    } else if (callee) {
      const written = language?.name ?? 'an unknown language';
      pou.note(
        step,
        `${attribute(callee, 'name')} is written in ${written}, and was left out. Write it as a function in ST.`,
      );
    }
    if (!text) continue;
    texts.push(pou.keep(text));
    const inner: Words = new Map();
    addWords(inner, text, step);
    for (const name of inner.keys()) if (!wanted.has(name)) wanted.set(name, step);
  }
  return texts.length > 0 ? `${texts.join('\n\n')}\n` : undefined;
}
