/** Gives something another name, wherever the document refers to it. */
import { modulesOf } from '../admission/equipment.ts';
import { type Level, type OutlineStep, stepNamed } from '../admission/outline.ts';
import type { Document, FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import type { Variable } from '../st/check/bound.ts';
import type { Meaning } from '../st/service/mentions.ts';
import {
  functionClash,
  mentionsOf,
  respell,
  stepClash,
  variableClash,
  whyNotIdentifier,
} from '../st/service/rename.ts';
import type { Verdict } from '../verdict.ts';
import { samePath } from './chart-path.ts';
import { decline, getAt, setAt, type Edit } from './edit.ts';
import { pathOf, type Source, sourcesOf } from './language/sources.ts';

export const NOT_RENAMED = 'Only a step, a role, a variable or a function of your own can be renamed';

function edited(document: Document): Verdict<Edit> {
  return { ok: true, value: { document } };
}

function respelled(document: Document, source: Source, meaning: Meaning, name: string): Document {
  const texts = [...respell(mentionsOf(source.mentions, meaning), name)];
  return texts.reduce((next, [piece, text]) => setAt(next, pathOf(source, piece), text), document);
}

/** The fields of a chart that hold the name of a step. */
export function linksOf({ chart, path }: Pick<Level, 'chart' | 'path'>): FieldPath[] {
  const links: FieldPath[] = [
    ['initialStep'],
    ...(chart.transitions ?? []).flatMap((_, index) => ['from', 'to'].map((end) => ['transitions', index, end])),
    ...(chart.divergences ?? []).flatMap(({ branches }, index) => [
      ...['from', 'convergeAt'].map((end) => ['divergences', index, end]),
      ...branches.map((_, branch) => ['divergences', index, 'branches', branch, 'to']),
    ]),
  ];
  return links.map((link) => [...path, ...link]);
}

function whyNotStepName(step: OutlineStep, all: readonly OutlineStep[], name: string): string | undefined {
  if (name === '') return 'A step needs a name';
  if (/[\s\p{Cc}]/u.test(name)) return 'A step’s name has no spaces. Words for the operator go in its description';
  const other = all.find((each) => each !== step && each.spec.name.toLowerCase() === name.toLowerCase());
  if (!other) return undefined;
  const where = other.level === step.level ? '' : ', and a chart shares its names with its sub-charts';
  return `There is already a step named ${quote(other.spec.name)}${where}`;
}

export function renameStep(document: Document, stepPath: FieldPath, typed: string): Verdict<Edit> {
  const name = typed.trim();
  for (const source of sourcesOf(document)) {
    for (const chart of source.charts) {
      const step = chart.steps.find(({ path }) => samePath(path, stepPath));
      if (!step) continue;
      const old = step.spec.name;
      if (name === old) return edited(document);
      const meaning: Meaning = { kind: 'step', step: step.id };
      const why = whyNotStepName(step, chart.steps, name) ?? stepClash(mentionsOf(source.mentions, meaning), name);
      if (why) return decline(why);
      // Of two steps with one name, the links belong to the one that admission takes them to mean.
      const links = chart.levels
        .filter((level) => (stepNamed(level, old)?.id ?? chart.scope.steps.get(old)) === step.id)
        .flatMap(linksOf)
        .filter((link) => getAt(document, link) === old);
      const renamed = respelled(document, source, meaning, name);
      return edited([[...stepPath, 'name'], ...links].reduce((next, path) => setAt(next, path, name), renamed));
    }
  }
  return decline('There is no such step');
}

/** Where a variable is declared outside the ST. Parameters and then outputs take the first slots. */
function declarationOf(document: Document, { slot, declaredAt }: Variable): FieldPath | undefined {
  if (document.kind !== 'PhaseTemplate' || slot === undefined || declaredAt) return undefined;
  const parameters = document.spec.parameters?.length ?? 0;
  return slot < parameters ? ['spec', 'parameters', slot, 'name'] : ['spec', 'outputs', slot - parameters, 'name'];
}

function renameIn(document: Document, source: Source, variable: Variable, name: string): Verdict<Edit> {
  const declaration = declarationOf(document, variable);
  if (!declaration && !variable.declaredAt) return decline(`${variable.name} is built in, and keeps its name`);
  const why = whyNotIdentifier(name) ?? variableClash(source.mentions, variable, name);
  if (why) return decline(why);
  const renamed = respelled(document, source, { kind: 'variable', variable }, name);
  return edited(declaration ? setAt(renamed, declaration, name) : renamed);
}

/** A parameter, an output, or a variable that is declared by assigning it. */
export function renameVariable(document: Document, from: string, to: string): Verdict<Edit> {
  for (const source of sourcesOf(document)) {
    const { slots, variables } = source.mentions.analysis.top.globals;
    const variable = slots.find(({ name }) => name === from) ?? variables.get(from.toLowerCase());
    if (variable) return renameIn(document, source, variable, to.trim());
  }
  return decline(`There is no variable named ${quote(from)}`);
}

export function whyNotRoleName(name: string): string | undefined {
  if (/^[^\s\p{Cc}./]+$/u.test(name) && name.length <= LIMITS.nameLength) return undefined;
  return `A role needs a name without spaces, "." or "/", at most ${LIMITS.nameLength} long`;
}

function roleClash(document: Document, roles: readonly string[], from: string, name: string): string | undefined {
  if (roles.includes(name)) return `There is already a role named ${quote(name)}`;
  const hides = document.kind === 'Unit' && modulesOf(document).has(name) && document.spec.cmRoles?.[from] !== name;
  return hides ? `It would hide the control module ${quote(name)}` : undefined;
}

/** A role of a phase, or of a unit. */
export function renameRole(document: Document, from: string, to: string): Verdict<Edit> {
  const name = to.trim();
  const declared = ('cmRoles' in document.spec && document.spec.cmRoles) || [];
  const roles = Array.isArray(declared) ? declared : Object.keys(declared);
  if (!roles.includes(from)) return decline(`There is no role named ${quote(from)}`);
  if (name === from) return edited(document);
  const why = whyNotRoleName(name) ?? roleClash(document, roles, from, name);
  if (why) return decline(why);
  const renamed = Array.isArray(declared)
    ? declared.with(roles.indexOf(from), name)
    : Object.fromEntries(Object.entries(declared).map(([role, module]) => [role === from ? name : role, module]));
  return edited(
    sourcesOf(document).reduce(
      (next, source) => respelled(next, source, { kind: 'role', role: from, path: from }, name),
      setAt(document, ['spec', 'cmRoles'], renamed),
    ),
  );
}

/** Whatever a name in the ST of `source` stands for. */
export function renameMeaning(document: Document, source: Source, meaning: Meaning, typed: string): Verdict<Edit> {
  const name = typed.trim();
  if (meaning.kind === 'variable') return renameIn(document, source, meaning.variable, name);
  if (meaning.kind === 'step') return renameStep(document, source.outline.steps[meaning.step]?.path ?? [], name);
  if (meaning.kind === 'role') return renameRole(document, meaning.role, name);
  if (meaning.kind !== 'function') return decline(NOT_RENAMED);
  const why = whyNotIdentifier(name) ?? functionClash(source.mentions, meaning.declared, name);
  return why ? decline(why) : edited(respelled(document, source, meaning, name));
}
