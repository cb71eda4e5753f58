/** An operation, a unit procedure, a procedure or a recipe. */
import { rootChartOf } from '../documents/levels.ts';
import type { Composite, FieldPath } from '../documents/model.ts';
import type { Finding } from '../documents/problem.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { checkChartSize, checkStepNames, type StepNaming } from './check-chart.ts';
import { checkChildren } from './check-children.ts';
import { checkDeclarations, type NameRule } from './check-declarations.ts';
import { checkDivergences } from './check-divergences.ts';
import { checkLinks } from './check-links.ts';
import { branchOf, childAt, elementCounter, ownSteps } from './element-tree.ts';
import { type Level, Outline } from './outline.ts';
import type { Review } from './review.ts';
import { warnOrder } from './warn-order.ts';

/** The name is a part of an element's path, and so of a URL. */
const ELEMENT_NAMING: StepNaming = {
  key: (name) => name,
  fault(name) {
    if (name.length > LIMITS.nameLength)
      return { flaw: `is longer than ${LIMITS.nameLength} characters`, mended: name.slice(0, 20) };
    if (/^(?!-)[a-z\d-]+(?<!-)$/.test(name)) return undefined;
    const words = name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
      .toLowerCase()
      .match(/[a-z\d]+/g);
    return {
      flaw: 'cannot name an element: above the phase a name is lowercase letters and digits, with "-" between them',
      mended: words?.join('-') ?? 'step-1',
    };
  },
};

/** No ST reads it, so it need not be an identifier. */
const PARAMETER_NAME: NameRule = (name) =>
  /^[\p{L}\p{M}\p{N}_-]+$/u.test(name)
    ? undefined
    : { reason: '{ from: … } could not refer to it', hint: 'Use letters, digits, _ and -.' };

export function checkComposite(document: Composite, review: Review): void {
  checkDeclarations(document.spec, review, PARAMETER_NAME);
  const { chart, path } = rootChartOf(document);
  if (!checkChartSize(chart, path, review)) return;
  const outline = new Outline().addChart(chart, path, null);
  checkStepNames(outline.steps, review, ELEMENT_NAMING);
  const sound = outline.levels.filter((level) => {
    const before = review.findings.length;
    if (document.kind === 'Recipe' && level === outline.root) refuseDivergences(level, review);
    else checkDivergences(level, review);
    for (const name of checkLinks(level, outline, review)) review.damage.addWords(name);
    refuseInterlocks(level, review);
    return review.findings.length === before;
  });
  warnOrder(outline, sound, review);
  checkChildren(document, review);
  checkExpansion(document, [...path, 'steps'], review);
}

function refuseDivergences({ chart, path }: Level, review: Review): void {
  for (const [index, { name }] of (chart.divergences ?? []).entries()) {
    review.report({
      code: 'divergence-on-recipe',
      message: `A recipe takes no divergence: the branches of ${quote(name)} would all run, one after another`,
      hint: 'List the steps in their order, and join them with transitions. A phase can branch.',
      path: [...path, 'divergences', index],
    });
  }
}

function refuseInterlocks({ chart, path }: Level, review: Review): void {
  for (const [index, { from, to, interlock }] of (chart.transitions ?? []).entries()) {
    if (!interlock) continue;
    review.report({
      code: 'interlock-above-phase',
      message: `The interlock from ${quote(from)} to ${quote(to)} would never trip: above the phase nothing watches a condition`,
      hint: 'Put it in the phase that drives the equipment, as an interlock or under holdWhen.',
      path: [...path, 'transitions', index, 'interlock'],
      inKey: true,
    });
  }
}

/** Reported in the lowest document that is too large, and not again in those that use it. */
function checkExpansion(document: Composite, path: FieldPath, review: Review): void {
  const count = elementCounter(review.catalogue);
  const fault = expansionFault(count(branchOf(document)));
  if (!fault) return;
  const inherited = ownSteps(document).some(
    ({ spec, level }) => !spec.subChart && expansionFault(count(childAt(spec, level, review.catalogue))),
  );
  if (!inherited) review.report({ ...fault, path });
}

export function expansionFault(elements: number): Omit<Finding, 'path'> | undefined {
  if (elements <= LIMITS.elementsPerBatch) return undefined;
  const message = `With its templates expanded it has ${elements} elements, which is over the limit of ${LIMITS.elementsPerBatch} for a batch`;
  return {
    code: 'limit-exceeded',
    message,
    hint: 'Repeat work with a loop inside a phase, or split it into several recipes.',
  };
}
