import { XMLParser } from 'fast-xml-parser';

export const UA_NAMESPACE = 'http://opcfoundation.org/UA/';

const LISTS = new Set([
  'Uri',
  'Alias',
  'Reference',
  'Field',
  'UADataType',
  'UAObjectType',
  'UAObject',
  'UAVariable',
  'UAMethod',
]);
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  removeNSPrefix: true,
  parseTagValue: false,
  isArray: (tag, _path, _isLeaf, isAttribute) => !isAttribute && LISTS.has(tag),
});

export const standardId = (number) => `nsu=${UA_NAMESPACE};i=${number}`;

/** The nodes of a NodeSet2 file. Ids name their namespace by URI, so that they mean the same in every file. */
export function readNodeSet(xml) {
  const file = parser.parse(xml).UANodeSet;
  const uris = [UA_NAMESPACE, ...(file.NamespaceUris?.Uri ?? [])];
  const aliases = new Map(file.Aliases.Alias.map((alias) => [alias.Alias, alias['#text']]));
  const locate = (written) => {
    const [, index = 0, number] = /^(?:ns=(\d+);)?i=(\d+)$/.exec(aliases.get(written) ?? written);
    return { id: `nsu=${uris[index]};i=${number}`, namespaceUri: uris[index], number: Number(number) };
  };
  return ['UADataType', 'UAObjectType', 'UAObject', 'UAVariable', 'UAMethod'].flatMap((nodeClass) =>
    (file[nodeClass] ?? []).map((node) => ({
      ...locate(node.NodeId),
      nodeClass,
      name: node.BrowseName.replace(/^\d+:/, ''),
      value: node.Value,
      references: (node.References?.Reference ?? []).map((reference) => ({
        type: locate(reference.ReferenceType).id,
        forward: reference.IsForward !== 'false',
        target: locate(reference['#text']).id,
      })),
      fields: (node.Definition?.Field ?? []).map((field) => ({
        name: field.Name,
        type: locate(field.DataType ?? 'i=24').id,
        array: field.ValueRank === '1',
        optional: field.IsOptional === 'true',
        value: field.Value,
      })),
    })),
  );
}

const REFERENCE_TYPES = {
  HasTypeDefinition: 40,
  HasSubtype: 45,
  HasProperty: 46,
  HasComponent: 47,
  FromState: 51,
  ToState: 52,
  HasCause: 53,
  HasEffect: 54,
  HasSubStateMachine: 117,
};

/** Follows references, which a file may write at either end or at both. */
export function addressSpace(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const links = nodes.flatMap(({ id, references }) =>
    references.map(({ type, forward, target }) =>
      forward ? { type, from: id, to: target } : { type, from: target, to: id },
    ),
  );
  const follow = (near, far) => (node, name) => {
    const type = standardId(REFERENCE_TYPES[name]);
    const found = links.filter((link) => link[near] === node.id && link.type === type);
    return [...new Set(found.map((link) => byId.get(link[far])))];
  };
  return { nodes, byId, targets: follow('from', 'to'), sources: follow('to', 'from') };
}
