/** Each step above the phase stands for one child, of a lower level, and gives it the values that it needs. */
import { type ChartLevel, childNamedBy, inlineLevel, KINDS_BELOW, mayName } from '../documents/levels.ts';
import type { Composite, DocumentKind } from '../documents/model.ts';
import { listOf, quote } from '../documents/spelling.ts';
import { checkReference } from './check-reference.ts';
import { SourceCheck } from './check-source.ts';
import { checkValues } from './check-values.ts';
import { type OwnStep, ownSteps, templateOf } from './element-tree.ts';
import type { Review } from './review.ts';
import { variableNamed } from './sources.ts';

const CHILD_FIELDS = ['templateRef', 'phaseTemplateRef', 'subChart'] as const;

/** All that depends on other documents, and so is checked again when a batch is planned. */
export function checkChildren(document: Composite, review: Review): void {
  const steps = ownSteps(document);
  const sources = new SourceCheck(document, steps, review);
  for (const step of steps) {
    const { spec, level, path } = step;
    checkPlace(step, review);
    const hasOneChild = checkChild(step, review);
    const template = hasOneChild ? templateOf(spec, level, review.catalogue) : undefined;
    const giver = {
      name: `the step ${quote(spec.name)}`,
      path,
      values: spec.parameters,
      own: document.spec.parameters,
    };
    if (template && !review.damage.at([...path, 'parameters'])) checkValues(giver, template, review);
    const given = Object.entries(spec.parameters ?? {});
    if (hasOneChild && spec.subChart && given.length > 0) {
      review.report({
        code: 'parameter-mismatch',
        message: `The inline sub-chart of ${quote(spec.name)} has no parameters of its own`,
        hint: "Give the values to its steps, which can take this document's parameters with { from: name }.",
        path: [...path, 'parameters'],
      });
      continue;
    }
    for (const [name, value] of given) {
      if (typeof value !== 'object') continue;
      sources.check(value.from, step, variableNamed(template?.spec.parameters, name), [
        ...path,
        'parameters',
        name,
        'from',
      ]);
    }
  }
}

function checkPlace({ spec, path }: OwnStep, review: Review): void {
  if (spec.unit === undefined || spec.unitClass === undefined) return;
  review.report({
    code: 'schema',
    message: `The step ${quote(spec.name)} has both a unit and a unitClass`,
    hint: 'Keep unit to run on that one unit, or unitClass to take whichever is free.',
    path: [...path, 'unitClass'],
    inKey: true,
  });
}

/** True when the step says what it stands for in one way only, and its level allows that way. */
function checkChild(step: OwnStep, review: Review): boolean {
  const { spec, level, path } = step;
  const [field, second] = CHILD_FIELDS.filter((each) => spec[each] !== undefined);
  if (spec.subChart && !inlineLevel(level)) {
    review.report({
      code: 'subchart-on-operation',
      message: `The step ${quote(spec.name)} of an operation is a phase already, so there is no level for a sub-chart`,
      hint: 'Move its steps up into this chart, or name a PhaseTemplate with templateRef.',
      path: [...path, 'subChart'],
    });
    return false;
  }
  if (second !== undefined) {
    const message = `The step ${quote(spec.name)} stands for one child, and has both a ${field} and a ${second}`;
    review.report({
      code: 'step-needs-child',
      message,
      hint: 'Keep one, or make them two steps.',
      path: [...path, second],
      inKey: true,
    });
    return false;
  }
  if (field === undefined) {
    if (review.damage.directlyIn(path)) return false;
    review.report({
      code: 'step-needs-child',
      message: `The step ${quote(spec.name)} names no child, and above the phase a step does nothing else`,
      hint: `Add a templateRef${inlineLevel(level) ? ' or a subChart' : ''}, or remove the step: the chart ends when its last child does.`,
      path: [...path, 'name'],
    });
    return false;
  }
  if (field === 'subChart') return true;
  if (review.damage.within([...path, field])) return false;
  checkTemplateRef(step, field, review);
  return true;
}

function checkTemplateRef({ spec, level, path }: OwnStep, field: string, review: Review): void {
  const named = childNamedBy(spec, level);
  if (!named) return;
  if (field === 'phaseTemplateRef') {
    review.report({
      code: 'deprecated-field',
      message: 'phaseTemplateRef is the old spelling of a templateRef to a phase',
      hint: `Write ${referenceTo('PhaseTemplate', named.name, level)}.`,
      path: [...path, field],
      inKey: true,
    });
  }
  const within = (part: string) => (typeof spec.templateRef === 'object' ? [...path, field, part] : [...path, field]);
  const allowed = `A step here may name ${listOf(KINDS_BELOW[level].map(withArticle), 'or')}.`;
  if (!mayName(level, named.kind)) {
    const message = `The step ${quote(spec.name)} cannot stand for ${withArticle(named.kind)}, which is not below its own level`;
    review.report({ code: 'unknown-template', message, hint: allowed, path: within('kind') });
    return;
  }
  checkReference(named, within('name'), review, (kind) => {
    const remedy = mayName(level, kind) ? `Write ${referenceTo(kind, named.name, level)}.` : allowed;
    return `${quote(named.name)} is ${withArticle(kind)}. ${remedy}`;
  });
}

function referenceTo(kind: DocumentKind, name: string, level: ChartLevel): string {
  return `templateRef: ${kind === KINDS_BELOW[level][0] ? name : `{ kind: ${kind}, name: ${name} }`}`;
}

function withArticle(kind: DocumentKind): string {
  return `${kind === 'OperationTemplate' ? 'an' : 'a'} ${kind}`;
}
