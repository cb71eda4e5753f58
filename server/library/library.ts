import { EventEmitter } from 'node:events';
import { TEMPLATE_KINDS, type DocumentKind, type ParameterSpec } from '../../engine/documents/model.ts';
import { nearest } from '../../engine/documents/nearest.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import type { Host, Planned } from '../host/host.ts';
import type { Plant } from '../plant/plant.ts';
import type { DocumentSummary, Pin, SavedDocuments } from '../protocol/index.ts';
import type { DocumentRow, ReceiptRow } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { Turns } from '../turns.ts';
import type { Admitted, CompiledBatch, SourceFile } from './admission-worker.ts';
import type { AdmissionWorkers } from './admission.ts';
import { latestVersions } from './versions.ts';

/** The kinds that one document can name. */
const REFERABLE: DocumentKind[] = ['Unit', 'Recipe', ...TEMPLATE_KINDS];

interface LibraryParts {
  store: Store;
  clock: Clock;
  host: Host;
  plant: Plant;
  workers: AdmissionWorkers;
}

interface SaveOptions {
  /** For each document, the version that it was edited from; 0 for a new one. */
  bases?: number[];
  /** The revision of the author's draft that ends with this. */
  draft?: string;
  /** All are admitted together, and only those that this picks are saved. */
  only?: (document: Admitted, latest: Known | undefined) => boolean;
  receipt?: (saved: SavedDocuments) => ReceiptRow | undefined;
}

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

type Known = Pick<DocumentRow, 'kind' | 'name' | 'version' | 'document'>;
const KNOWN = ['kind', 'name', 'version', 'document'] as const;

function byName<Row extends Pin>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [`${row.kind}/${row.name}`, row]));
}

function pinned(recipe: string, { unit, plan, documents }: CompiledBatch, known: Map<string, Known>): Planned {
  const versionOf = (kind: DocumentKind, name: string): number => known.get(`${kind}/${name}`)?.version ?? 0;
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

function summary({ kind, name, version, description, author, createdAt }: DocumentRow): DocumentSummary {
  return { kind, name, version, description, author, createdAt };
}

function refuseErrors(problems: Problem[]): void {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first) return;
  const others = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  const place = `${first.file}:${first.line}:${first.column}`;
  throw new Failure('not-admitted', `Nothing was saved. ${place}: ${first.message}${others}`, { problems });
}

function checkBases(rows: DocumentRow[], bases: number[]): void {
  if (rows.length !== bases.length)
    throw new Failure('invalid-request', 'With base, send one document for each number');
  rows.forEach((row, index) => {
    const [latest, base] = [row.version - 1, bases[index]];
    if (latest === base) return;
    const cause = base === 0 ? 'exists already' : `is at version ${latest}, and this was edited from version ${base}`;
    throw new Failure('version-conflict', `${row.kind} ${row.name} ${cause}. Nothing was saved`);
  });
}

/** The stored documents: how they get in, and how they become plans and units. `saved` gives its units' scopes. */
export class Library extends EventEmitter<{ saved: [scopes: string[]] }> {
  readonly #parts: LibraryParts;
  readonly #saves = new Turns();
  /** Of the latest versions, so any save empties it. */
  #planned = new Map<string, Planned>();

  constructor(parts: LibraryParts) {
    super();
    this.#parts = parts;
  }

  /** Each unit comes back on the version that it ran, in case a run still needs that, and is then offered the latest. */
  async restoreUnits(): Promise<void> {
    const { store, plant, host, workers } = this.#parts;
    const rows = await store.reads
      .selectFrom('unitStates')
      .innerJoin('documents', (join) =>
        join.on('kind', '=', 'Unit').onRef('name', '=', 'unit').onRef('documents.version', '=', 'unitStates.version'),
      )
      .select(['unit', 'unitStates.version', 'saved', 'document'])
      .execute();
    for (const row of rows) plant.restore(await workers.run('compileUnit', row), row);
    for (const row of await latestVersions(store.reads, ['Unit']).select(['name', 'version', 'document']).execute()) {
      if (plant.unit(row.name)?.version.version !== row.version)
        host.installUnit(await workers.run('compileUnit', row));
    }
  }

  /** All become new versions, or none does. */
  save(files: SourceFile[], author: string, options: SaveOptions = {}): Promise<SavedDocuments> {
    return this.#saves.take('', async () => {
      const { store, host, workers } = this.#parts;
      const referable = await latestVersions(store.reads, REFERABLE).select(KNOWN).execute();
      const known = referable.map(({ document }) => document);
      const { problems, documents } = await workers.run('admitFiles', { files, known });
      refuseErrors(problems);
      if (documents.length === 0) throw new Failure('not-admitted', 'There is no document to save', { problems });

      const latest = byName(referable);
      const picked = documents.filter((each) => options.only?.(each, latest.get(`${each.kind}/${each.name}`)) ?? true);
      const rows = await this.#number(picked, author);
      if (options.bases) checkBases(rows, options.bases);
      const units = await Promise.all(
        rows.filter(({ kind }) => kind === 'Unit').map((row) => workers.run('compileUnit', row)),
      );
      const saved = { items: rows.map(summary), problems };
      const endsDraft = options.draft === undefined ? undefined : { author, revision: options.draft };
      await store.write('addVersions', rows, options.receipt?.(saved), endsDraft);
      this.#planned = new Map();
      for (const unit of units) host.installUnit(unit);
      this.emit(
        'saved',
        units.flatMap(({ scope }) => scope ?? []),
      );
      return saved;
    });
  }

  /** Gives the version of each document. One that is the same as its latest version does not get a new one. */
  async adopt(files: SourceFile[], author: string): Promise<Pin[]> {
    const unchanged: Pin[] = [];
    const { items } = await this.save(files, author, {
      only({ document }, latest) {
        if (latest?.document === document) unchanged.push(latest);
        return latest?.document !== document;
      },
    });
    return [...unchanged, ...items].map(({ kind, name, version }) => ({ kind, name, version }));
  }

  async #number(documents: Admitted[], author: string): Promise<DocumentRow[]> {
    const { store, clock } = this.#parts;
    const latest = await latestVersions(store.reads).select(['kind', 'name', 'version']).execute();
    const versions = new Map(latest.map(({ kind, name, version }) => [`${kind}/${name}`, version]));
    const createdAt = timestamp(clock);
    return documents.map((document) => {
      const version = (versions.get(`${document.kind}/${document.name}`) ?? 0) + 1;
      return { ...document, version, author, createdAt };
    });
  }

  /** Plans the latest version of a template for the latest version of a unit. */
  planPhase(templateName: string, unitName: string): Promise<Planned> {
    return this.#planOnce(['phase', templateName, unitName], async () => {
      const { store, workers } = this.#parts;
      const template = await this.#latest('PhaseTemplate', templateName);
      const unit = await this.#latest('Unit', unitName);
      const reached = await latestVersions(store.reads, ['Unit'])
        .where('name', 'in', await workers.run('unitsReached', unit.document))
        .select('document')
        .execute();
      const units = reached.map(({ document }) => document);
      const plan = await workers.run('compilePhase', { template: template.document, unit: unit.document, units });
      if (!plan.ok) throw Failure.of(plan);
      const versions = { templateVersion: template.version, unitVersion: unit.version };
      return { kind: 'phase', template: templateName, unit: unitName, ...versions, pins: null, plan: plan.value };
    });
  }

  /** Plans the latest version of a recipe, and pins every version that goes into it. `unit` is the batch's own. */
  planBatch(recipe: string, unit: string | null, parameters: Record<string, unknown>): Promise<Planned> {
    return this.#planOnce(['batch', recipe, unit], async () => {
      const { store, workers } = this.#parts;
      await this.#latest('Recipe', recipe);
      if (unit !== null) await this.#latest('Unit', unit);
      // One query, so that a save cannot come between two of the documents.
      const rows = await latestVersions(store.reads, REFERABLE).select(KNOWN).execute();
      const known = rows.map(({ document }) => document);
      const compiled = await workers.run('compileBatch', { recipe, unit, known, parameters });
      if (!compiled.ok) throw Failure.of(compiled);
      return pinned(recipe, compiled.value, byName(rows));
    });
  }

  /** Plans a recipe for the units of a scope. */
  async planForScope({ recipe, pins, scope, equipment }: ScopeRequest): Promise<Verdict<ScopePlans>> {
    const { store, workers } = this.#parts;
    const rows = await latestVersions(store.reads, REFERABLE).select(KNOWN).orderBy('name').execute();
    for (const pin of pins) {
      const version = store.reads.selectFrom('documents').where((row) => row.and(pin));
      rows.push(await version.select(KNOWN).executeTakeFirstOrThrow());
    }
    const versions = byName(rows);
    const known = Array.from(versions.values(), ({ document }) => document);
    const compiled = await workers.run('compileForScope', { recipe, scope, equipment, known });
    if (!compiled.ok) return compiled;
    const { ways, parameters } = compiled.value;
    return { ok: true, value: { ways: ways.map((way) => pinned(recipe, way, versions)), parameters } };
  }

  async #planOnce(names: (string | null)[], plan: () => Promise<Planned>): Promise<Planned> {
    const cache = this.#planned;
    const key = JSON.stringify(names);
    const planned = cache.get(key) ?? (await plan());
    cache.set(key, planned);
    return planned;
  }

  async #latest(kind: DocumentKind, name: string): Promise<Pick<DocumentRow, 'version' | 'document'>> {
    const ofKind = latestVersions(this.#parts.store.reads, [kind]);
    const row = await ofKind.where('name', '=', name).select(['version', 'document']).executeTakeFirst();
    if (row) return row;
    const names = (await ofKind.select('name').execute()).map((other) => other.name);
    const meant = nearest(name, names);
    throw new Failure('mismatch', `There is no ${kind} named ${name}${meant ? `. Did you mean ${meant}?` : ''}`);
  }
}
