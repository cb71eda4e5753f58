/** Edits to a unit's modules, tags, roles and services, which follow whatever refers to them within the unit. */
import type { ZodType } from 'zod';
import { modulesOf, ownNames, roleOf, roleTarget } from '../admission/equipment.ts';
import { outlineModel, outlineSafeState } from '../admission/unit-outline.ts';
import type { FieldPath, SimulatedService, Unit } from '../documents/model.ts';
import { equipmentName, tagName } from '../documents/schemas.ts';
import { quote } from '../documents/spelling.ts';
import { tokenize } from '../st/syntax/lexer.ts';
import type { Refusal, Verdict } from '../verdict.ts';
import { append, freshName, removeEntry } from './declarations.ts';
import { decline, getAt, isRecord, setAt } from './edit.ts';

const MODULES = ['spec', 'controlModules'];
const ROLES = ['spec', 'cmRoles'];
const ANSWERS = ['spec', 'simulation', 'services'];

/** Why `name` will not do as one more of `taken`, if it will not. */
export function refusedName(
  name: string,
  what: string,
  taken: readonly string[],
  form: ZodType | null = equipmentName,
): Refusal | undefined {
  if (name === '') return decline(`A ${what} needs a name`);
  if (form && !form.safeParse(name).success) return decline(`A ${what} needs ${form.description}`);
  return taken.includes(name) ? decline(`There is already a ${what} named ${quote(name)}`) : undefined;
}

export function renameKey(unit: Unit, mapPath: FieldPath, from: string, to: string): Unit {
  const map = getAt(unit, mapPath);
  if (!isRecord(map) || !Object.hasOwn(map, from)) return unit;
  const entries = Object.entries(map).map(([key, value]) => [key === from ? to : key, value]);
  return setAt(unit, mapPath, Object.fromEntries(entries));
}

function withTagPathsIn(text: string, change: (path: string) => string): string {
  const tokens = tokenize(text);
  return tokens.reduceRight((written, { kind, value, start, end }, index) => {
    const callee = String(tokens[index - 2]?.value).toUpperCase();
    if (kind !== 'string' || tokens[index - 1]?.kind !== '(' || (callee !== 'READ' && callee !== 'WRITE'))
      return written;
    const path = change(String(value));
    if (path === value) return written;
    const escaped = path.replace(text[start] === '"' ? /["$]/g : /['$]/g, '$$$&');
    return written.slice(0, start + 1) + escaped + written.slice(end - 1);
  }, text);
}

/** Rewrites the path of every `READ` and `WRITE` in the unit's own ST. */
function withTagPaths(unit: Unit, change: (path: string) => string): Unit {
  const { safeStateChart, simulation } = unit.spec;
  const pieces = [
    ...(safeStateChart ? outlineSafeState(safeStateChart).outline.pieces : []),
    ...outlineModel(simulation?.modelST ?? '').pieces,
  ];
  return pieces.reduce((changed, { path, text }) => {
    const written = withTagPathsIn(text, change);
    return written === text ? changed : setAt(changed, path, written);
  }, unit);
}

function rolesOf(unit: Unit): string[] {
  return Object.keys(unit.spec.cmRoles ?? {});
}

/** In the unit's ST a role hides a module of its name, so a clash would send a `WRITE` to other equipment. */
function refusedClash(unit: Unit, from: string, to: string): Refusal | undefined {
  if (!rolesOf(unit).includes(to) || ownNames(unit).get(to) === modulesOf(unit).get(from)) return undefined;
  return decline(`${quote(to)} is the name of a role that stands for other equipment`);
}

export function addModule(unit: Unit): Unit {
  return append(unit, MODULES, { name: freshName('module', [...modulesOf(unit).keys(), ...rolesOf(unit)]), tags: {} });
}

export function renameModule(unit: Unit, index: number, to: string): Verdict<Unit> {
  const from = unit.spec.controlModules?.[index]?.name ?? '';
  const refusal = refusedName(to, 'module', [...modulesOf(unit).keys()]) ?? refusedClash(unit, from, to);
  if (refusal) return refusal;
  const follow = (path: string): string => (roleOf(path) === from ? to + path.slice(from.length) : path);
  let renamed = rolesOf(unit).includes(from) ? unit : withTagPaths(unit, follow);
  for (const [role, written] of Object.entries(unit.spec.cmRoles ?? {})) {
    const target = roleTarget(unit, written);
    if (target.unit === unit.metadata.name && target.module === from)
      renamed = setAt(renamed, [...ROLES, role], written.slice(0, -from.length) + to);
  }
  return { ok: true, value: setAt(renamed, [...MODULES, index, 'name'], to) };
}

export function addTag(unit: Unit, index: number): Unit {
  const name = freshName('TAG', Object.keys(unit.spec.controlModules?.[index]?.tags ?? {}));
  return setAt(unit, [...MODULES, index, 'tags', name], { type: 'REAL' });
}

function withDefaultTag(unit: Unit, index: number, from: string, to: string | undefined): Unit {
  const path = [...MODULES, index, 'defaultTag'];
  return getAt(unit, path) === from ? setAt(unit, path, to) : unit;
}

export function renameTag(unit: Unit, index: number, from: string, to: string): Verdict<Unit> {
  const module = unit.spec.controlModules?.[index];
  const refusal = refusedName(to, 'tag', Object.keys(module?.tags ?? {}), tagName);
  if (refusal) return refusal;
  const names = ownNames(unit);
  const followed = withTagPaths(unit, (path) => {
    const first = roleOf(path);
    return names.get(first)?.module === module && path === `${first}.${from}` ? `${first}.${to}` : path;
  });
  return {
    ok: true,
    value: renameKey(withDefaultTag(followed, index, from, to), [...MODULES, index, 'tags'], from, to),
  };
}

export function removeTag(unit: Unit, index: number, name: string): Unit {
  return setAt(withDefaultTag(unit, index, name, undefined), [...MODULES, index, 'tags', name], undefined);
}

/** The new role is given the first module that has none. */
export function addUnitRole(unit: Unit): Unit {
  const modules = [...modulesOf(unit).keys()];
  const given = new Set(Object.values(unit.spec.cmRoles ?? {}));
  const module = modules.find((name) => !given.has(name)) ?? modules[0] ?? 'module';
  return setAt(unit, [...ROLES, freshName('role', [...modules, ...rolesOf(unit)])], module);
}

function answerKeys(unit: Unit): string[] {
  return Object.keys(unit.spec.simulation?.services ?? {});
}

function serviceNames(unit: Unit): string[] {
  return (unit.spec.services ?? []).map(({ name }) => name);
}

/** The two ways in which the simulation may name one of the unit's own services. */
function keysFor(unit: Unit, service: string): [bare: string, full: string] {
  return [service, `${unit.metadata.name}/${service}`];
}

export function addService(unit: Unit): Unit {
  const name = freshName('service', [...serviceNames(unit), ...answerKeys(unit)]);
  const added = append(unit, ['spec', 'services'], { name });
  return unit.spec.simulation ? setAt(added, [...ANSWERS, name], {}) : added;
}

export function renameService(unit: Unit, index: number, to: string): Verdict<Unit> {
  const [bare, full] = keysFor(unit, serviceNames(unit)[index] ?? '');
  const [, newFull] = keysFor(unit, to);
  const keys = answerKeys(unit);
  const wouldOverwrite =
    [bare, full].some((key) => keys.includes(key)) && [to, newFull].some((key) => keys.includes(key));
  const refusal = refusedName(to, 'service', wouldOverwrite ? [to] : serviceNames(unit), null);
  if (refusal) return refusal;
  const followed = renameKey(renameKey(unit, ANSWERS, bare, to), ANSWERS, full, newFull);
  return { ok: true, value: setAt(followed, ['spec', 'services', index, 'name'], to) };
}

export function removeService(unit: Unit, index: number): Unit {
  return keysFor(unit, serviceNames(unit)[index] ?? '').reduce(
    (rest, key) => removeEntry(rest, [...ANSWERS, key]),
    removeEntry(unit, ['spec', 'services', index]),
  );
}

/** For the first service that has no answer, or else for one of another unit. */
export function addAnswer(unit: Unit): Unit {
  const keys = answerKeys(unit);
  const unanswered = serviceNames(unit).find((name) => !keysFor(unit, name).some((key) => keys.includes(key)));
  return setAt(unit, [...ANSWERS, unanswered ?? freshName('unit/service', keys)], {});
}

export function renameAnswer(unit: Unit, from: string, to: string): Verdict<Unit> {
  return refusedName(to, 'service', answerKeys(unit), null) ?? { ok: true, value: renameKey(unit, ANSWERS, from, to) };
}

export type Outcome = 'returns' | 'fails' | 'hangs';

export function outcomeOf({ fails, hangs }: SimulatedService): Outcome {
  if (hangs) return 'hangs';
  return fails === undefined ? 'returns' : 'fails';
}

export function withOutcome(answer: SimulatedService, outcome: Outcome): SimulatedService {
  if (outcome === outcomeOf(answer)) return answer;
  if (outcome === 'hangs') return { hangs: true };
  const { after } = answer;
  return { ...(after !== undefined && { after }), ...(outcome === 'fails' && { fails: 'The service failed' }) };
}

/** A unit is either simulated or connected, so each of these two replaces the other. */
export function simulate(unit: Unit): Unit {
  return setAt(setAt(unit, ['spec', 'connection'], undefined), ['spec', 'simulation'], unit.spec.simulation ?? {});
}

export function connect(unit: Unit, endpoint: string): Unit {
  return setAt(setAt(unit, ['spec', 'simulation'], undefined), ['spec', 'connection', 'endpoint'], endpoint);
}
