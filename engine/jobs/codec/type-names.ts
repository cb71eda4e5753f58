import { NAMESPACES, UA_TYPES } from '../generated/fields.ts';
import type { UaTypeName } from './data-type.ts';

export function isUaTypeName(name: string): name is UaTypeName {
  return Object.hasOwn(UA_TYPES, name);
}

export const UA_TYPE_NAMES: readonly UaTypeName[] = Object.keys(UA_TYPES).filter(isUaTypeName);

/** The `UaTypeId` of an ExtensionObject of this type: the node id of the data type, not that of an encoding. */
export function typeIdOf(name: UaTypeName): string {
  const { namespaceUri, id } = UA_TYPES[name];
  return namespaceUri === NAMESPACES.ua ? `i=${id}` : `nsu=${namespaceUri};i=${id}`;
}

const BY_ID = new Map(UA_TYPE_NAMES.map((name) => [typeIdOf(name), name]));

export function typeWithId(typeId: string): UaTypeName | undefined {
  return BY_ID.get(typeId);
}
