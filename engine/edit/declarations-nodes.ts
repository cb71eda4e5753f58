/** Edits that tie a unit's tags and services to the nodes of an OPC UA server. */
import type { ControlModule, Document, FieldPath, ScalarType, TagSpec, Unit } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import type { Verdict } from '../verdict.ts';
import { refusedName, renameKey } from './declarations-unit.ts';
import { freshName, retype } from './declarations.ts';
import { getAt, setAt } from './edit.ts';

const EDGE = ['spec', 'connection', 'edge'];

/** A variable as its server describes it. `type` is the tag type that fits it, if one does. */
export interface ServedVariable {
  nodeId: string;
  name: string;
  type?: ScalarType;
  writable?: boolean;
}

/** Its own, or else the one that the connection's namespace gives it. */
export function tagNodeId({ metadata, spec }: Unit, module: ControlModule, tag: string): string | undefined {
  const namespace = spec.connection?.namespace;
  return module.tags[tag]?.nodeId ?? (namespace && `nsu=${namespace};s=${metadata.name}/${module.name}.${tag}`);
}

/** Any number can be read as a real or a `TIME`, but a real cannot as a whole number. */
export function holdsValuesOf(tag: ScalarType, served: ScalarType): boolean {
  if ([tag, served].some((type) => type === 'BOOL' || type === 'STRING')) return tag === served;
  const fractional = (type: ScalarType): boolean => type === 'REAL' || type === 'LREAL' || type === 'TIME';
  return fractional(tag) || !fractional(served);
}

/** A tag that the author has kept from being written stays so, whatever the server allows. */
export function bindVariable(unit: Unit, tagPath: FieldPath, { nodeId, type, writable }: ServedVariable): Document {
  const bound = setAt(unit, [...tagPath, 'nodeId'], nodeId);
  const guarded = writable ? bound : setAt(bound, [...tagPath, 'writable'], false);
  const declared = getAt(unit, [...tagPath, 'type']) as ScalarType;
  return type && !holdsValuesOf(declared, type) ? retype(guarded, tagPath, type) : guarded;
}

/** One tag for each variable that a tag can hold, named after it. */
export function addVariables(unit: Unit, index: number, variables: readonly ServedVariable[]): Unit {
  const tags = new Map<string, TagSpec>(Object.entries(unit.spec.controlModules?.[index]?.tags ?? {}));
  for (const { nodeId, name, type, writable } of variables) {
    const stem = name.replaceAll(/[\s\p{Cc}]+/gu, '_').slice(0, LIMITS.nameLength) || 'TAG';
    if (type) tags.set(freshName(stem, tags.keys()), { type, ...(!writable && { writable: false }), nodeId });
  }
  return setAt(unit, ['spec', 'controlModules', index, 'tags'], Object.fromEntries(tags));
}

/** A service is a method or an MTP service, so what only the other kind has is dropped. */
export function setMtp(document: Document, servicePath: FieldPath, on: boolean): Document {
  if (!on) return setAt(document, [...servicePath, 'mtp'], undefined);
  return setAt(setAt(document, [...servicePath, 'methodId'], undefined), [...servicePath, 'mtp'], {});
}

export function addMtpParameter(unit: Unit, index: number): Unit {
  const name = freshName('Parameter', Object.keys(unit.spec.services?.[index]?.mtp?.parameters ?? {}));
  return setAt(unit, ['spec', 'services', index, 'mtp', 'parameters', name], { type: 'REAL' });
}

export function renameMtpParameter(unit: Unit, index: number, from: string, to: string): Verdict<Unit> {
  const taken = Object.keys(unit.spec.services?.[index]?.mtp?.parameters ?? {});
  const path = ['spec', 'services', index, 'mtp', 'parameters'];
  return refusedName(to, 'parameter', taken, null) ?? { ok: true, value: renameKey(unit, path, from, to) };
}

/** Without a name there is no edge runtime, and so no heartbeat. */
export function setEdge(document: Document, name: string): Document {
  return name === '' ? setAt(document, EDGE, undefined) : setAt(document, [...EDGE, 'name'], name);
}
