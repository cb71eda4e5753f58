/** What tag paths mean on a unit. */
import type { ControlModule, TagSpec, Unit } from '../documents/model.ts';
import { didYouMean, listOf, quote } from '../documents/spelling.ts';
import type { TagBinding } from '../phase/plan.ts';
import type { TagLookup } from '../st/index.ts';

export type Suggest = (word: string, candidates: Iterable<string>) => string | undefined;

/** A control module, and the unit that it is part of. */
export interface PlacedModule {
  unit: string;
  module: ControlModule;
}

/** What a tag path starts with: a role, or in a unit's own ST also a module. */
export function roleOf(path: string): string {
  const dot = path.indexOf('.');
  return dot < 0 ? path : path.slice(0, dot);
}

/** Reads a value of `cmRoles`: `module`, or `unit/module`. */
export function roleTarget(unit: Unit, target: string): { unit: string; module: string } {
  const slash = target.indexOf('/');
  return { unit: slash < 0 ? unit.metadata.name : target.slice(0, slash), module: target.slice(slash + 1) };
}

const moduleIndexes = new WeakMap<Unit, Map<string, PlacedModule>>();

export function modulesOf(unit: Unit): ReadonlyMap<string, PlacedModule> {
  const modules =
    moduleIndexes.get(unit) ??
    new Map((unit.spec.controlModules ?? []).map((module) => [module.name, { unit: unit.metadata.name, module }]));
  moduleIndexes.set(unit, modules);
  return modules;
}

/** A unit's own modules, by their names and by their roles. A role hides a module of the same name. */
export function ownNames(unit: Unit): Map<string, PlacedModule> {
  const names = new Map(modulesOf(unit));
  for (const [role, written] of Object.entries(unit.spec.cmRoles ?? {})) {
    const target = roleTarget(unit, written);
    const placed = target.unit === unit.metadata.name ? modulesOf(unit).get(target.module) : undefined;
    if (placed) names.set(role, placed);
    else names.delete(role);
  }
  return names;
}

export function bindTag(path: string, { unit, module }: PlacedModule, name: string, tag: TagSpec): TagBinding {
  return {
    path,
    address: `${unit}/${module.name}.${name}`,
    type: tag.type,
    writable: tag.writable ?? true,
    momentary: tag.momentary ?? false,
    ...(tag.unit !== undefined && { unit: tag.unit }),
  };
}

/** Every path that these names allow. */
export function bindAll(names: ReadonlyMap<string, PlacedModule>): TagBinding[] {
  return [...names].flatMap(([prefix, placed]) =>
    Object.entries(placed.module.tags).flatMap(([name, tag]) => {
      const paths = name === placed.module.defaultTag ? [`${prefix}.${name}`, prefix] : [`${prefix}.${name}`];
      return paths.map((path) => bindTag(path, placed, name, tag));
    }),
  );
}

/** The tag that a path names in the module that its first part stands for. */
export function tagNameOf(path: string, module: ControlModule): string | undefined {
  return path.includes('.') ? path.slice(path.indexOf('.') + 1) : module.defaultTag;
}

export function lookUpTag(path: string, { unit, module }: PlacedModule, suggest: Suggest): TagLookup {
  const name = tagNameOf(path, module);
  const tag = name !== undefined && Object.hasOwn(module.tags, name) ? module.tags[name] : undefined;
  if (tag) return { ok: true, type: tag.type, writable: tag.writable ?? true };
  const tags = Object.keys(module.tags);
  const meant = name === undefined ? undefined : suggest(name, tags);
  const lack = name === undefined ? 'no defaultTag' : `no tag ${quote(name)}`;
  return {
    ok: false,
    message: `${quote(path)} names no tag: the module ${quote(module.name)} of ${quote(unit)} has ${lack}`,
    hint: didYouMean(meant) ?? (tags.length > 0 ? `Its tags are ${listOf(tags, 'and')}.` : undefined),
    ...(meant !== undefined && { nearest: `${roleOf(path)}.${meant}` }),
  };
}
