/** From stored versions to the plans of runs. */
import type { DocumentKind, ParameterSpec } from '../../engine/documents/model.ts';
import { refuse, type Refusal, type Verdict } from '../../engine/verdict.ts';
import { nameVersion, pinOf } from '../change/status.ts';
import { Failure } from '../failure.ts';
import type { Planned } from '../host/host.ts';
import type { Pin } from '../protocol/index.ts';
import type { Store } from '../store/store.ts';
import type { CompiledBatch } from './admission-worker.ts';
import type { AdmissionWorkers } from './admission.ts';
import { REFERABLE, Shelf } from './shelf.ts';
import type { Attempt, UnitRule } from './unit-gate.ts';

/** What an order asks to have planned. */
export interface ScopeRequest {
  recipe: string;
  /** Versions that stand in for the latest. */
  pins: Pin[];
  scope: string;
  equipment: string[];
}

export interface ScopePlans {
  /** The preferred one first. */
  ways: Planned[];
  parameters: ParameterSpec[];
}

type Outcome<Value> = Verdict<Value> | (Refusal & { unapproved: true });

function ruleOf(shelf: Shelf): UnitRule {
  const unapproved = shelf.all('Unit').filter(({ status }) => status !== 'approved');
  return shelf.equipment === 'simulated' ? 'simulated' : { unapproved: unapproved.map(({ name }) => name) };
}

function documentsOn(shelf: Shelf, kind?: DocumentKind): string[] {
  return shelf.all(kind).map(({ document }) => document);
}

function pinned(recipe: string, { unit, plan, documents }: CompiledBatch, shelf: Shelf): Planned {
  const versionOf = (kind: DocumentKind, name: string): number => shelf.get({ kind, name })?.version ?? 0;
  const pins = documents.map(({ kind, name }): Pin => ({ kind, name, version: versionOf(kind, name) }));
  return {
    kind: 'batch',
    template: recipe,
    templateVersion: versionOf('Recipe', recipe),
    unit: unit ?? '',
    unitVersion: versionOf('Unit', unit ?? ''),
    pins: JSON.stringify(pins),
    plan,
  };
}

export class Planner {
  readonly #store: Store;
  readonly #workers: AdmissionWorkers;
  #planned = new Map<string, Planned>();

  constructor(store: Store, workers: AdmissionWorkers) {
    this.#store = store;
    this.#workers = workers;
  }

  /** After any save or decision. */
  forget(): void {
    this.#planned = new Map();
  }

  phase(templateName: string, unitName: string): Promise<Planned> {
    return this.#once(['phase', templateName, unitName], async (shelf) => {
      await shelf.load(['PhaseTemplate'], [templateName]);
      const template = shelf.get({ kind: 'PhaseTemplate', name: templateName });
      if (!template) return refuse('mismatch', await shelf.whyMissing({ kind: 'PhaseTemplate', name: templateName }));
      shelf.needApproved(template);
      await shelf.load(['Unit'], [unitName]);
      const unit = shelf.get({ kind: 'Unit', name: unitName });
      if (!unit) return refuse('mismatch', await shelf.whyMissing({ kind: 'Unit', name: unitName }));
      await shelf.load(['Unit'], await this.#workers.run('unitsReached', unit.document));
      const documents = { template: template.document, unit: unit.document, units: documentsOn(shelf, 'Unit') };
      const plan = await this.#workers.run('compilePhase', { ...documents, rule: ruleOf(shelf) });
      if (!plan.ok) return plan;
      const versions = { templateVersion: template.version, unitVersion: unit.version };
      const names = { template: templateName, unit: unitName };
      const pins = shelf.equipment === 'real' ? JSON.stringify([template, ...shelf.all('Unit')].map(pinOf)) : null;
      return { ok: true, value: { kind: 'phase', ...names, ...versions, pins, plan: plan.value } };
    });
  }

  /** Pins every version that goes into it. `unit` is the batch's own. */
  batch(recipe: string, unit: string | null, parameters: Record<string, unknown>): Promise<Planned> {
    return this.#once(['batch', recipe, unit], async (shelf) => {
      await shelf.load(REFERABLE);
      const obstacle = await shelf.pinRecipe(recipe, []);
      if (obstacle) return refuse('mismatch', obstacle);
      if (unit !== null && !shelf.get({ kind: 'Unit', name: unit }))
        return refuse('mismatch', await shelf.whyMissing({ kind: 'Unit', name: unit }));
      const task = { recipe, unit, parameters, known: documentsOn(shelf), rule: ruleOf(shelf) };
      const compiled = await this.#workers.run('compileBatch', task);
      return compiled.ok ? { ok: true, value: pinned(recipe, compiled.value, shelf) } : compiled;
    });
  }

  forScope({ recipe, pins, scope, equipment }: ScopeRequest): Promise<Verdict<ScopePlans>> {
    return this.#plan<ScopePlans>(async (shelf) => {
      await shelf.load(REFERABLE);
      const obstacle = await shelf.pinRecipe(recipe, pins);
      if (obstacle) return refuse('mismatch', obstacle);
      const task = { recipe, scope, equipment, known: documentsOn(shelf), rule: ruleOf(shelf) };
      const compiled = await this.#workers.run('compileForScope', task);
      if (!compiled.ok) return compiled;
      const { ways, parameters } = compiled.value;
      return { ok: true, value: { ways: ways.map((way) => pinned(recipe, way, shelf)), parameters } };
    });
  }

  async #once(names: (string | null)[], attempt: (shelf: Shelf) => Promise<Attempt<Planned>>): Promise<Planned> {
    const cache = this.#planned;
    const key = JSON.stringify(names);
    const cached = cache.get(key);
    if (cached) return cached;
    const planned = await this.#plan(attempt);
    if (!planned.ok)
      throw 'unapproved' in planned
        ? new Failure('not-approved', planned.message, { details: planned.details })
        : Failure.of(planned);
    cache.set(key, planned.value);
    return planned.value;
  }

  /** What simulated units alone cannot run is planned again for real equipment, from approved versions. */
  async #plan<Value>(attempt: (shelf: Shelf) => Promise<Attempt<Value>>): Promise<Outcome<Value>> {
    const simulated = await attempt(new Shelf(this.#store.reads, 'simulated'));
    if (simulated.ok || !simulated.barred?.length) return simulated;
    const shelf = new Shelf(this.#store.reads, 'real');
    const real = await attempt(shelf);
    const units = real.ok ? [] : (real.barred ?? []).flatMap((name) => shelf.get({ kind: 'Unit', name }) ?? []);
    const lacks = [...shelf.lacks, ...units.map(nameVersion)];
    if (lacks.length === 0) return real;
    const message = `Real equipment runs approved versions only. Not approved: ${lacks.join(', ')}. ${simulated.message}`;
    const details = [...lacks.map((lack) => `Not approved: ${lack}`), ...(simulated.details ?? [simulated.message])];
    return { ...refuse('mismatch', message), details, unapproved: true };
  }
}
