/** Expands a recipe, or any template above the phase, into the elements of a batch. */
import type { BatchPlan, Level, PlanElement, Source } from '../batch/plan.ts';
import { copyOf } from '../copy.ts';
import { secondsToMs } from '../documents/duration.ts';
import { isComposite, stepsAlong } from '../documents/levels.ts';
import type { ChartStep, Composite, Document, ParameterValue } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { Catalogue } from './catalogue.ts';
import { checkChildren } from './check-children.ts';
import { expansionFault } from './check-composite.ts';
import { severityOf } from './check-document.ts';
import { branchOf, type Child, childAt, elementCounter } from './element-tree.ts';
import { type BatchSite, type PhaseUse, planPlaces } from './plan-places.ts';
import { Review } from './review.ts';
import { readFrom, variableNamed } from './sources.ts';

const LEVELS: Record<Child['level'], Level> = {
  Recipe: 'Recipe',
  ProcedureTemplate: 'Procedure',
  UnitProcedureTemplate: 'UnitProcedure',
  OperationTemplate: 'Operation',
  PhaseTemplate: 'Phase',
};

/** With no site it is for a scenario that takes tag paths as written, and steps' units are ignored. */
export function planBatch(
  recipe: Composite,
  documents: readonly Document[],
  site: BatchSite | null,
): Verdict<BatchPlan> {
  const mismatch = (details: string[]): Verdict<BatchPlan> => ({
    ...refuse('mismatch', `A batch of ${quote(recipe.metadata.name)} cannot be made: ${details.join('; ')}`),
    details,
  });
  // Checking puts literals in their declared type, which the caller's documents must not show.
  const catalogue = new Catalogue(documents.map((each) => (isComposite(each) ? copyOf(each) : each)));
  const root = branchOf(copyOf(recipe));
  const tooLarge = expansionFault(elementCounter(catalogue)(root));
  if (tooLarge) return mismatch([tooLarge.message]);

  const tree = new Expansion(catalogue);
  tree.add(root, { name: recipe.metadata.name, description: recipe.spec.description }, null);
  const parameters = tree.elements.reduce((count, element) => count + element.parameters.length, 0);
  if (parameters > LIMITS.parametersPerBatch)
    return mismatch([
      `Its elements have ${parameters} parameters, which is over the limit of ${LIMITS.parametersPerBatch}`,
    ]);
  const placed = planPlaces(tree.phases, catalogue, site);
  const details = [...tree.mismatches, ...placed.mismatches];
  if (details.length > 0) return mismatch(details);
  const used = [...tree.documents, ...placed.units].map(({ kind, metadata }) => ({ kind, name: metadata.name }));
  return {
    ok: true,
    value: { format: 1, elements: tree.elements, places: placed.places, phases: placed.plans, documents: used },
  };
}

/** Where in the tree a step is. */
interface Context {
  parent: number;
  /** The element of the document that the step is written in. */
  owner: number;
  /** The steps above it, nearest first. */
  above: readonly ChartStep[];
}

class Expansion {
  readonly elements: PlanElement[] = [];
  readonly phases: PhaseUse[] = [];
  readonly documents = new Set<Document>();
  readonly mismatches: string[] = [];
  readonly #catalogue: Catalogue;
  readonly #earlierPhases = new Map<string, { element: number; use: PhaseUse }>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  add(child: Child, step: ChartStep, context: Context | null): void {
    const index = this.elements.length;
    const { template } = child;
    const path = context ? this.#below(context.parent, [step.name]) : '';
    const parameters = template?.spec.parameters ?? [];
    // 0 on a step overrides nothing, and in a document above the phase it is no budget.
    const budgetSeconds = step.timeoutSeconds || template?.spec.timeoutSeconds;
    const budgetMs = budgetSeconds ? secondsToMs(budgetSeconds) : null;
    const element: PlanElement = {
      name: step.name,
      path,
      description: step.description?.trim() ?? '',
      level: LEVELS[child.level],
      template: template?.metadata.name ?? null,
      parent: context?.parent ?? null,
      end: index + 1,
      budgetMs: child.level === 'PhaseTemplate' ? null : budgetMs,
      parameters,
      bindings: Object.entries(step.parameters ?? {}).flatMap(([name, value]) => {
        const [parameter, source] = [variableNamed(parameters, name), this.#sourceOf(value, context?.owner ?? 0)];
        return parameter && source ? [{ parameter: parameter.name, source }] : [];
      }),
      phase: null,
    };
    this.elements.push(element);
    if (template && !this.documents.has(template)) {
      this.documents.add(template);
      if (isComposite(template)) this.#checkAgain(template, index);
    }
    const steps = [step, ...(context?.above ?? [])];
    if (child.level === 'PhaseTemplate') {
      const use = { element, template: child.template, budgetMs, steps };
      this.phases.push(use);
      this.#earlierPhases.set(path, { element: index, use });
      return;
    }
    const inside = { parent: index, owner: template || !context ? index : context.owner, above: steps };
    for (const inner of child.chart.steps) {
      const next = childAt(inner, child.level, this.#catalogue);
      if (next) this.add(next, inner, inside);
    }
    element.end = this.elements.length;
  }

  /** Documents are admitted one at a time, so a template may have changed since its parent was. */
  #checkAgain(document: Composite, element: number): void {
    const review = Review.ofData(document, this.#catalogue);
    checkChildren(document, review);
    for (const finding of review.findings) {
      if (severityOf(finding) === 'warning') continue;
      const names = stepsAlong(document, finding.path).map(({ name }) => name);
      this.mismatches.push(`${this.#below(element, names)}: ${finding.message}`);
    }
  }

  /** Undefined only where `#checkAgain` has said why. */
  #sourceOf(value: ParameterValue, owner: number): Source | undefined {
    if (typeof value !== 'object') return { value };
    const { steps, name } = readFrom(value.from);
    if (steps.length === 0) {
      const parameter = variableNamed(this.elements[owner]?.parameters, name);
      return parameter && { element: owner, parameter: parameter.name };
    }
    const phase = this.#earlierPhases.get(this.#below(owner, steps));
    const output = variableNamed(phase?.use.template.spec.outputs, name);
    return phase && output && { element: phase.element, output: output.name };
  }

  #below(element: number, names: readonly string[]): string {
    const path = this.elements[element]?.path;
    return (path ? [path, ...names] : names).join('/');
  }
}
