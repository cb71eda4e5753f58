/** Settles where each phase of a batch may run, and compiles it for every such unit. */
import type { Place, PlanElement } from '../batch/plan.ts';
import type { ChartStep, PhaseTemplate, Unit } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { listOf, quote } from '../documents/spelling.ts';
import type { Plan } from '../phase/plan.ts';
import type { Verdict } from '../verdict.ts';
import type { Catalogue } from './catalogue.ts';
import { type CompiledPhase, compilePhase } from './plan-phase.ts';

export interface BatchSite {
  /** The batch's own unit, which a phase takes unless a step above it names another, or a class. */
  unit: string | null;
  /** The host's reason to rule a unit out, if it has one. */
  usable?: (unit: Unit) => string | null;
  /** As for a `Site`. */
  virtual?: boolean;
}

export interface PhaseUse {
  element: PlanElement;
  template: PhaseTemplate;
  /** Null for the default. */
  budgetMs: number | null;
  /** Its own step, then those above it. */
  steps: readonly ChartStep[];
}

export interface Placing {
  places: Place[];
  plans: Plan[];
  units: Unit[];
  mismatches: string[];
}

/** With neither, nothing says where. */
type Wish = Pick<ChartStep, 'unit' | 'unitClass'>;

/** Fills in `phase` on each use's element, unless there are mismatches. */
export function planPlaces(uses: readonly PhaseUse[], catalogue: Catalogue, site: BatchSite | null): Placing {
  const placer = new Placer(catalogue, site);
  const { places, plans, mismatches } = placer;
  if (site) placer.placeAll(uses, site);
  else {
    mismatches.push(...placer.misfits(uses, null));
    for (const use of uses) placer.assign(use, null, [null]);
  }
  const reached = new Set(plans.flatMap(({ equipment }) => equipment?.units ?? []));
  return { places, plans, mismatches, units: [...reached].flatMap((name) => catalogue.of('Unit').get(name) ?? []) };
}

class Placer {
  readonly places: Place[] = [];
  readonly plans: Plan[] = [];
  readonly mismatches: string[] = [];
  readonly #byName: ReadonlyMap<string, Unit | null>;
  /** The batch's own first, then by name. */
  readonly #units: Unit[];
  readonly #usable: BatchSite['usable'];
  readonly #virtual: BatchSite['virtual'];
  readonly #compiled = new Map<string, Verdict<CompiledPhase>>();
  readonly #planIndexes = new Map<string, number>();

  constructor(catalogue: Catalogue, site: BatchSite | null) {
    this.#byName = catalogue.of('Unit');
    this.#usable = site?.usable;
    this.#virtual = site?.virtual;
    const isOwn = (unit: Unit): number => Number(unit.metadata.name === site?.unit);
    const { compare } = new Intl.Collator('en', { numeric: true });
    this.#units = [...this.#byName.values()]
      .filter((unit) => unit !== null)
      .sort((a, b) => isOwn(b) - isOwn(a) || compare(a.metadata.name, b.metadata.name));
  }

  placeAll(uses: readonly PhaseUse[], site: BatchSite): void {
    const groups = groupBy(uses, (use) => JSON.stringify(this.#wishOf(use, site)));
    if (site.unit !== null && !this.#byName.has(site.unit)) this.mismatches.push(this.#noUnit(site.unit));
    for (const group of groups) {
      const { unit, unitClass } = this.#wishOf(group[0], site);
      if (unitClass !== undefined) this.#placeInClass(group, unitClass);
      else if (unit !== undefined && unit === site.unit && !this.#byName.has(unit)) continue;
      else if (unit !== undefined) this.#placeOnUnit(group, unit);
      else
        this.mismatches.push(
          `${pathsOf(group)}: No step names a unit or a unitClass, so the batch needs a unit of its own`,
        );
    }
  }

  /** Each thing that keeps one of these phases from running on the unit. */
  misfits(uses: readonly PhaseUse[], unit: Unit | null): string[] {
    const refusal = unit && this.#usable?.(unit);
    if (refusal) return [`${pathsOf(uses)}: ${refusal}`];
    return groupBy(uses, ({ template }) => template.metadata.name).flatMap((group) => {
      const { template } = group[0];
      const compiled = this.#compile(template, unit);
      const causes = compiled.ok
        ? this.#units
            .filter(({ metadata }) => compiled.value.plan.equipment?.units.includes(metadata.name))
            .flatMap((each) => this.#usable?.(each) ?? [])
        : (compiled.details ?? [compiled.message]);
      const subject = `the phase ${quote(template.metadata.name)}${unit ? ` on ${quote(unit.metadata.name)}` : ''}`;
      return causes.map((cause) => `${pathsOf(group)} (${subject}): ${cause}`);
    });
  }

  assign({ element, template, budgetMs }: PhaseUse, place: number | null, units: readonly (Unit | null)[]): void {
    for (const unit of units) {
      const compiled = this.#compile(template, unit);
      if (!compiled.ok) return;
      const { plan, results } = compiled.value;
      const budgeted = { ...plan, budgetMs: budgetMs ?? plan.budgetMs };
      const key = `${keyOf(template, unit)}/${budgeted.budgetMs}`;
      const index = this.#planIndexes.get(key) ?? this.plans.push(budgeted) - 1;
      this.#planIndexes.set(key, index);
      element.phase ??= { place, plans: [], results };
      element.phase.plans.push(index);
    }
  }

  /** The nearest step that says anything decides, except that a class is met by a unit of it that is named further up. */
  #wishOf({ steps }: PhaseUse, site: BatchSite): Wish {
    const { unit, unitClass } = steps.find((step) => (step.unit ?? step.unitClass) !== undefined) ?? {};
    if (unitClass === undefined) return { unit: unit ?? site.unit ?? undefined };
    const named = steps.find(
      (step) => step.unit !== undefined && this.#byName.get(step.unit)?.spec.class === unitClass,
    );
    return named ? { unit: named.unit } : { unitClass };
  }

  #placeOnUnit(uses: readonly PhaseUse[], name: string): void {
    const unit = this.#byName.get(name);
    if (unit) this.#place(uses, null, [unit]);
    else this.mismatches.push(`${pathsOf(uses)}: ${this.#noUnit(name)}`);
  }

  #placeInClass(uses: readonly PhaseUse[], unitClass: string): void {
    const members = this.#units.filter(({ spec }) => spec.class === unitClass);
    if (members.length > 0) return this.#place(uses, unitClass, members);
    const classes = this.#units.map(({ spec }) => spec.class);
    this.mismatches.push(
      `${pathsOf(uses)}: There is no unit of the class ${quote(unitClass)}${suggestion(unitClass, classes)}`,
    );
  }

  #place(uses: readonly PhaseUse[], unitClass: string | null, candidates: readonly Unit[]): void {
    const misfits = candidates.map((unit) => this.misfits(uses, unit));
    const units = candidates.filter((_, index) => misfits[index]?.length === 0);
    if (units.length === 0) {
      for (const misfit of misfits.flat()) this.mismatches.push(misfit);
      return;
    }
    const names = units.map(({ metadata }) => metadata.name);
    const unfit = candidates.map(({ metadata }) => metadata.name).filter((name) => !names.includes(name));
    const place = this.places.push({ unitClass, units: names, ...(unfit.length > 0 && { unfit }) }) - 1;
    for (const use of uses) this.assign(use, place, units);
  }

  #compile(template: PhaseTemplate, unit: Unit | null): Verdict<CompiledPhase> {
    const key = keyOf(template, unit);
    const compiled =
      this.#compiled.get(key) ?? compilePhase(template, unit && { unit, units: this.#units, virtual: this.#virtual });
    this.#compiled.set(key, compiled);
    return compiled;
  }

  #noUnit(name: string): string {
    return `There is no unit ${quote(name)}${suggestion(name, this.#byName.keys())}`;
  }
}

function keyOf(template: PhaseTemplate, unit: Unit | null): string {
  return `${template.metadata.name}/${unit?.metadata.name ?? ''}`;
}

function groupBy(uses: readonly PhaseUse[], key: (use: PhaseUse) => string): [PhaseUse, ...PhaseUse[]][] {
  const groups = new Map<string, [PhaseUse, ...PhaseUse[]]>();
  for (const use of uses) {
    const group = groups.get(key(use));
    if (group) group.push(use);
    else groups.set(key(use), [use]);
  }
  return [...groups.values()];
}

function pathsOf(uses: readonly PhaseUse[]): string {
  return listOf(
    uses.map(({ element }) => element.path),
    'and',
  );
}

function suggestion(word: string, known: Iterable<string>): string {
  const meant = nearest(word, known);
  return meant === undefined ? '' : ` (did you mean ${quote(meant)}?)`;
}
