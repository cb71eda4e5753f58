import type { UaTypes } from '../generated/types.ts';
import type { BuiltInName } from './built-ins.ts';

/** V1 and V2 share their names, so those of V1 begin with `V1.`. */
export type UaTypeName = keyof UaTypes;

/** A value of a generated type is held in its verbose JSON form, with every mandatory field present. */
export type Ua<Name extends UaTypeName> = UaTypes[Name];

export interface UaField {
  name: string;
  type: UaTypeName | BuiltInName;
  array?: true;
  optional?: true;
}

export type UaType = { name: string; namespaceUri: string; id: number } & (
  | { kind: 'structure'; fields: UaField[] }
  | { kind: 'enumeration'; values: Record<string, number> }
);
