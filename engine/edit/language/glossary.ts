/** What a document, and the units that are known, say about the names in its ST. */
import { modulesOf, ownNames, type PlacedModule, roleOf, roleTarget, tagNameOf } from '../../admission/equipment.ts';
import type { OutlineStep } from '../../admission/outline.ts';
import type { Document, ParameterSpec, TagSpec, Unit } from '../../documents/model.ts';
import { showValue } from '../../documents/scalar.ts';
import { listOf } from '../../documents/spelling.ts';
import type { Variable } from '../../st/check/bound.ts';
import { BUILTIN_TRAITS } from '../../st/index.ts';
import type { Glossary, Term } from '../../st/service/glossary.ts';
import { serviceGlossaryOf } from './service-glossary.ts';
import type { Source } from './sources.ts';

function present(...texts: (string | false | undefined)[]): string[] {
  return texts.filter((text): text is string => Boolean(text));
}

function withUnit(text: string, unit: string | undefined): string {
  return unit ? `${text} (${unit})` : text;
}

function declaredTerm(spec: ParameterSpec, role: 'parameter' | 'output'): Term {
  const { name, type, unit, description } = spec;
  const facts = present(
    spec.default !== undefined && `default ${showValue(spec.default)}`,
    spec.minValue !== undefined && `at least ${spec.minValue}`,
    spec.maxValue !== undefined && `at most ${spec.maxValue}`,
  );
  const what = role === 'output' ? 'An output of the phase' : 'A parameter, and so read-only';
  return {
    name,
    detail: withUnit(`${type} ${role}`, unit),
    heading: withUnit(`${name} : ${type}`, unit),
    paragraphs: present(description, facts.length > 0 ? `${what}: ${facts.join(', ')}.` : `${what}.`),
  };
}

function variableTerm(document: Document, { name, slot, declaredAt }: Variable): Term | undefined {
  if (slot === undefined || declaredAt) return undefined;
  if (document.kind !== 'PhaseTemplate')
    return { name, detail: 'REAL', heading: `${name} : REAL`, paragraphs: ['The seconds since the model last ran.'] };
  const { parameters = [], outputs = [] } = document.spec;
  const spec = parameters[slot] ?? outputs[slot - parameters.length];
  return spec && declaredTerm(spec, slot < parameters.length ? 'parameter' : 'output');
}

function stepTerm({ spec: { name, description, timeoutSeconds }, level }: OutlineStep): Term {
  const paragraphs = present(
    description,
    level.parent !== null && `In the sub-chart of ${level.parent.spec.name}.`,
    Boolean(timeoutSeconds) && `It times out after ${timeoutSeconds} s.`,
  );
  return { name, detail: description ?? '', heading: `step ${name}`, paragraphs };
}

/** The modules that each start of a tag path may stand for: for a phase, one on every unit that has the role. */
function modulesByRole(document: Document, known: readonly Document[]): Map<string, PlacedModule[]> {
  if (document.kind === 'Unit') return new Map(Array.from(ownNames(document), ([name, placed]) => [name, [placed]]));
  const units = new Map<string, Unit>();
  for (const each of known) if (each.kind === 'Unit') units.set(each.metadata.name, each);
  const declared = document.kind === 'PhaseTemplate' ? (document.spec.cmRoles ?? []) : [];
  const modules = new Map(declared.map((role): [string, PlacedModule[]] => [role, []]));
  for (const unit of units.values()) {
    for (const [role, written] of Object.entries(unit.spec.cmRoles ?? {})) {
      const target = roleTarget(unit, written);
      const owner = units.get(target.unit);
      const placed = owner && modulesOf(owner).get(target.module);
      if (placed) modules.set(role, [...(modules.get(role) ?? []), placed]);
    }
  }
  return modules;
}

function roleTerm(document: Document, name: string, placed: readonly PlacedModule[]): Term {
  const isDeclared = document.kind !== 'PhaseTemplate' || document.spec.cmRoles?.includes(name);
  const description = placed.find(({ module }) => module.description)?.module.description;
  const modules = placed.map(({ unit, module }) => `${module.name} on ${unit}`);
  const where = modules.length > 0 ? `It is ${listOf(modules, 'and')}.` : 'No stored unit has this role.';
  const detail = isDeclared ? (description ?? '') : 'not declared yet';
  return { name, detail, heading: `role ${name}`, paragraphs: present(description, where) };
}

function tagTerm(
  role: string,
  name: string,
  placed: readonly PlacedModule[],
): (Term & { writable: boolean }) | undefined {
  const having = placed.filter(({ module }) => Object.hasOwn(module.tags, name));
  const specs = having.flatMap(({ module }): TagSpec | [] => module.tags[name] ?? []);
  if (specs.length === 0) return undefined;
  const type = [...new Set(specs.map((spec) => withUnit(spec.type, spec.unit)))].join(' or ');
  const writable = specs.some((spec) => spec.writable !== false);
  const units = listOf([...new Set(having.map(({ unit }) => unit))], 'and');
  const paragraphs = present(
    specs.find(({ description }) => description)?.description ?? having[0]?.module.description,
    `${writable ? 'Writable' : 'Read-only'}, on ${units}.`,
  );
  return { name, writable, detail: type, heading: `${role}.${name} : ${type}`, paragraphs };
}

export function glossaryOf(document: Document, known: readonly Document[], { outline, charts }: Source): Glossary {
  const modules = modulesByRole(document, known);
  const isModel = charts.length === 0;
  return {
    services: serviceGlossaryOf(document.kind === 'Unit' ? [document] : known),
    variable: (variable) => variableTerm(document, variable),
    step: (id) => outline.steps[id] && stepTerm(outline.steps[id]),
    roles: () => Array.from(modules, ([name, placed]) => roleTerm(document, name, placed)),
    tags(role) {
      const placed = modules.get(role) ?? [];
      const names = new Set(placed.flatMap(({ module }) => Object.keys(module.tags)));
      const terms = [...names].flatMap((name) => tagTerm(role, name, placed) ?? []);
      // The model is the plant, so it writes what a phase may only read.
      return isModel ? terms.map((term) => ({ ...term, writable: true })) : terms;
    },
    tag(path) {
      const placed = modules.get(roleOf(path)) ?? [];
      const name = placed.map(({ module }) => tagNameOf(path, module)).find((each) => each !== undefined);
      return name === undefined ? undefined : tagTerm(roleOf(path), name, placed);
    },
    allows(builtin) {
      if (document.kind !== 'Unit') return true;
      return isModel ? ['READ', 'WRITE', 'MTP_STATE'].includes(builtin) : BUILTIN_TRAITS[builtin].edgeSafe;
    },
  };
}
