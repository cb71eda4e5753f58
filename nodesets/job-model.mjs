/** Turns the NodeSets into the TypeScript of `engine/jobs/generated`. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { format } from 'oxfmt';
import { addressSpace, readNodeSet, standardId, UA_NAMESPACE } from './read-nodeset.mjs';

/** Another V2 file is another wire contract, so someone must look at it first. */
const V2_SHA256 = '52327e736beb604c7253a5a5393d1ad525b9ecf35b71fbacb4f429cacb334064';

const NAMESPACES = {
  ua: UA_NAMESPACE,
  v1: 'http://opcfoundation.org/UA/ISA95-JOBCONTROL',
  v2: 'http://opcfoundation.org/UA/ISA95-JOBCONTROL_V2/',
  phaseline: 'urn:phaseline:jobs',
};
const STANDARD_STRUCTURES = ['EUInformation', 'Range', 'RelativePath', 'RelativePathElement'];
const [STRUCTURE, BASE_DATA_TYPE, ENUMERATION] = [22, 24, 29].map(standardId);
const LAST_BUILT_IN = 25;

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const readShipped = (name) =>
  readFileSync(createRequire(import.meta.url).resolve(`node-opcua-nodesets/nodesets/${name}`), 'utf8');

function loadModels() {
  const v2 = readShipped('opc.ua.isa95-jobcontrol.nodeset2.xml');
  const hash = createHash('sha256').update(v2).digest('hex');
  if (hash !== V2_SHA256) throw new Error(`The V2 NodeSet has the hash ${hash}, and not the pinned ${V2_SHA256}.`);
  const own = ['isa95-jobcontrol-v1.nodeset2.xml', 'phaseline-jobs.nodeset2.xml'].map(read);
  return addressSpace([readShipped('Opc.Ua.NodeSet2.xml'), v2, ...own].flatMap(readNodeSet));
}

function dataTypes(space) {
  const chosen = space.nodes.filter(
    (node) =>
      node.nodeClass === 'UADataType' &&
      (node.namespaceUri !== UA_NAMESPACE || STANDARD_STRUCTURES.includes(node.name)),
  );
  const parentOf = (type) => space.sources(type, 'HasSubtype')[0];
  const nameOf = (type) => {
    if (chosen.includes(type)) return type.namespaceUri === NAMESPACES.v1 ? `V1.${type.name}` : type.name;
    if (type.id === BASE_DATA_TYPE) return 'Variant';
    return type.number <= LAST_BUILT_IN ? type.name : nameOf(parentOf(type));
  };
  const fieldsOf = (type) => (type.id === STRUCTURE ? [] : [...fieldsOf(parentOf(type)), ...type.fields]);
  return chosen.map((type) => ({
    key: nameOf(type),
    name: type.name,
    namespaceUri: type.namespaceUri,
    id: type.number,
    ...(parentOf(type).id === ENUMERATION
      ? { kind: 'enumeration', values: Object.fromEntries(type.fields.map(({ name, value }) => [name, Number(value)])) }
      : {
          kind: 'structure',
          fields: fieldsOf(type).map((field) => ({
            name: field.name,
            type: nameOf(space.byId.get(field.type)),
            array: field.array || undefined,
            optional: field.optional || undefined,
          })),
        }),
  }));
}

function typesSource(types) {
  const keys = new Set(types.map(({ key }) => key));
  const fieldSource = ({ name, type, array, optional }) =>
    `${name}${optional ? '?' : ''}: ${keys.has(type) ? 'UaTypes' : 'BuiltIns'}['${type}']${array ? '[]' : ''};`;
  const typeSource = ({ fields, values }) =>
    fields
      ? `{\n${fields.map(fieldSource).join('\n')}}`
      : Object.entries(values)
          .map(([name, value]) => `'${name}_${value}'`)
          .join(' | ');
  return `import type { BuiltIns } from '../codec/built-ins.ts';

    export interface UaTypes { ${types.map((type) => `'${type.key}': ${typeSource(type)};`).join('\n')} }`;
}

function fieldsSource(types) {
  return `import type { UaType } from '../codec/data-type.ts';
    import type { UaTypes } from './types.ts';

    export const NAMESPACES = ${JSON.stringify(NAMESPACES)} as const;

    export const UA_TYPES: Readonly<Record<keyof UaTypes, UaType>> =
      ${JSON.stringify(Object.fromEntries(types.map(({ key, ...type }) => [key, type])))};`;
}

function stateMachine(space, type) {
  const first = (node, reference) => space.targets(node, reference)[0];
  const numberOf = (node) => Number(first(node, 'HasProperty').value.UInt32);
  const parts = (definition) =>
    space
      .targets(type, 'HasComponent')
      .filter((part) => first(part, 'HasTypeDefinition')?.name === definition)
      .toSorted((a, b) => numberOf(a) - numberOf(b));
  return {
    states: parts('StateType').map((state) => {
      const inner = first(state, 'HasSubStateMachine');
      const substates = inner && { name: inner.name, ...stateMachine(space, first(inner, 'HasTypeDefinition')) };
      return { name: state.name, number: numberOf(state), substates };
    }),
    transitions: parts('TransitionType').map((transition) => ({
      from: first(transition, 'FromState').name,
      to: first(transition, 'ToState').name,
      cause: first(transition, 'HasCause')?.name,
      hasEffect: first(transition, 'HasEffect') !== undefined,
    })),
  };
}

function statesSource(space) {
  const receiver = space.nodes.find(({ name }) => name === 'ISA95JobOrderReceiverSubStatesType');
  return `import type { StateMachine } from '../machine-table.ts';

    export const RECEIVER_MACHINE: StateMachine = ${JSON.stringify(stateMachine(space, receiver))};`;
}

/** The text of each generated file, with the place where it belongs. */
export async function generateJobModel() {
  const space = loadModels();
  const types = dataTypes(space);
  const sources = {
    'types.ts': typesSource(types),
    'fields.ts': fieldsSource(types),
    'states.ts': statesSource(space),
  };
  const style = JSON.parse(read('../.oxfmtrc.json'));
  return Promise.all(
    Object.entries(sources).map(async ([name, source]) => {
      const { code } = await format(name, `// Generated from the NodeSets by \`npm run generate\`.\n${source}`, style);
      return { url: new URL(`../engine/jobs/generated/${name}`, import.meta.url), text: code };
    }),
  );
}
