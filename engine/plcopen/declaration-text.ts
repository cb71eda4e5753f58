/** Types, values, variables and functions, which PLCopen spells out in elements, as ST. */
import type { Scalar, ScalarType } from '../documents/model.ts';
import { tokenize } from '../st/syntax/lexer.ts';
import { allAt, attribute, childrenOf, firstAt, isSet, type XmlElement } from './xml.ts';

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

export function functionText(element: XmlElement, code: string): string {
  const result = typeText(firstAt(element, 'interface', 'returnType'));
  const sections = childrenOf(firstAt(element, 'interface')).flatMap((list) => {
    const head = SECTIONS.get(list.name);
    const constant = head === 'VAR' && isSet(list, 'constant') ? ' CONSTANT' : '';
    return head ? `${head}${constant} ${childrenOf(list, 'variable').map(declaration).join(' ')} END_VAR` : [];
  });
  const inside = [...sections, code].join('\n').replace(/^(?=.)/gm, '  ');
  return `FUNCTION ${attribute(element, 'name')}${result && ` : ${result}`}\n${inside}\nEND_FUNCTION`;
}

/** The value of what `valueText` gave. Undefined for anything but a literal. */
export function literal(text: string, type: ScalarType): Scalar | undefined {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'end' && kind !== 'prefix' && kind !== '+');
  const sign = tokens[0]?.kind === '-' ? -1 : 1;
  const [token, extra] = tokens.slice(sign < 0 ? 1 : 0);
  if (!token || extra) return undefined;
  const { kind, value } = token;
  if (type === 'BOOL') return /^(?:TRUE|FALSE|integer)$/.test(kind) ? kind === 'TRUE' || value === 1 : undefined;
  if (type === 'STRING') return kind === 'string' ? value : undefined;
  if (type === 'TIME') return kind === 'time' ? text : undefined;
  return kind === 'integer' || kind === 'real' ? sign * Number(value) : undefined;
}

export function zeroText(type: ScalarType): string {
  return { BOOL: 'FALSE', STRING: "''", TIME: 'T#0s', REAL: '0.0', LREAL: '0.0' }[type as string] ?? '0';
}
