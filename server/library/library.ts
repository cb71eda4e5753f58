import { EventEmitter } from 'node:events';
import type { Problem } from '../../engine/documents/problem.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { Approvals, type DecisionCall } from '../change/approvals.ts';
import { keyOf, pinOf, statusOf } from '../change/status.ts';
import { timestamp, type Clock } from '../clock.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { Failure } from '../failure.ts';
import type { Host, Planned } from '../host/host.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { ApprovalProposal, DocumentSummary, Pin, SavedDocuments, VersionStanding } from '../protocol/index.ts';
import type { DocumentRow, ReceiptRow } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { Turns } from '../turns.ts';
import type { Admitted, SourceFile } from './admission-worker.ts';
import type { AdmissionWorkers } from './admission.ts';
import type { CarriedDocument } from './carried-documents.ts';
import { Planner, type ScopePlans, type ScopeRequest } from './planner.ts';
import { REFERABLE } from './shelf.ts';
import { isConnected, unitsInForce } from './units-in-force.ts';
import { latestVersions, librarySize, readVersion } from './versions.ts';

export type { ScopePlans };

interface LibraryParts {
  store: Store;
  clock: Clock;
  host: Host;
  plant: Plant;
  workers: AdmissionWorkers;
  cluster: Cluster | undefined;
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

type Known = Pick<DocumentRow, 'kind' | 'name' | 'version' | 'document'>;
const KNOWN = ['kind', 'name', 'version', 'document'] as const;

function summary({ kind, name, version, description, author, createdAt }: DocumentRow): DocumentSummary {
  return { kind, name, version, description, author, createdAt };
}

function refuseErrors(problems: Problem[], errors: number): void {
  const first = problems.find(({ severity }) => severity === 'error');
  if (!first) return;
  const others = errors > 1 ? ` (and ${errors - 1} more)` : '';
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

/** The stored documents: how they get in, and how they become plans and units. `saved` follows each save and decision, with the scopes of the units that it changed. */
export class Library extends EventEmitter<{ saved: [scopes: string[]] }> {
  readonly #parts: LibraryParts;
  /** Saves and decisions, one at a time: each is judged on what the others left. */
  readonly #changes: Turns;
  readonly #planner: Planner;
  readonly #approvals: Approvals;
  /** How many versions and decisions there were at the last `refresh`. */
  #size: number | undefined;

  constructor(parts: LibraryParts) {
    super();
    this.#parts = parts;
    this.#changes = parts.cluster?.turns ?? new Turns();
    this.#planner = new Planner(parts.store, parts.workers);
    this.#approvals = new Approvals(parts);
  }

  /** Each unit comes back on the version that it ran, in case a run still needs that, and is then offered the one in force. */
  async restoreUnits(): Promise<void> {
    const { store, plant, workers } = this.#parts;
    const rows = await store.reads
      .selectFrom('unitStates')
      .innerJoin('documents', (join) =>
        join
          .on('kind', '=', 'Unit')
          .onRef('name', '=', 'unitStates.unit')
          .onRef('documents.version', '=', 'unitStates.version'),
      )
      .leftJoin('unitOwners', 'unitOwners.unit', 'unitStates.unit')
      .select(['unitStates.unit', 'unitStates.version', 'saved', 'document', 'runId', statusOf().as('status')])
      .execute();
    const wanted = rows.map(({ document, version, status, runId }) => ({
      document,
      version,
      // A run can have taken a real unit only while its version was approved, and must still be able to end.
      approved: status === 'approved' || (status === 'retired' && runId !== null),
    }));
    const units = rows.length > 0 ? await workers.run('compileUnits', wanted) : [];
    rows.forEach((row, index) => plant.restore(units[index] as UnitVersion, row));
    const names = rows.map(({ unit }) => unit);
    this.#install(await this.#inForce(undefined, names));
  }

  /** Of those among `known`, one whose every version is retired keeps the one that it has, without its approval. */
  async #inForce(names: string[] | undefined, known = names ?? []): Promise<UnitVersion[]> {
    const { store, plant, workers } = this.#parts;
    const rows = await unitsInForce(store.reads, names);
    const inForce = new Set(rows.map(({ name }) => name));
    const retired = known.flatMap((name) => (inForce.has(name) ? [] : (plant.unit(name)?.version ?? [])));
    const compiled = rows.map(async ({ name, version, document, status }) => {
      const [approved, present] = [status === 'approved', plant.unit(name)?.version];
      return present?.version === version
        ? { ...present, approved }
        : workers.run('compileUnit', { version, document, approved });
    });
    return [...(await Promise.all(compiled)), ...retired.map((version) => ({ ...version, approved: false }))];
  }

  #install(units: UnitVersion[]): void {
    for (const unit of units) this.#parts.host.installUnit(unit);
  }

  /** All become new versions, or none does. */
  save(files: SourceFile[], author: string, options: SaveOptions = {}): Promise<SavedDocuments> {
    return this.#changes.take('library', async () => {
      const { store, workers } = this.#parts;
      const referable = await latestVersions(store.reads, REFERABLE)
        .select(KNOWN)
        .orderBy('kind')
        .orderBy('name')
        .execute();
      const known = referable.map(({ document }) => document);
      const { problems, errors, documents } = await workers.run('admitFiles', { files, known });
      refuseErrors(problems, errors);
      if (documents.length === 0) throw new Failure('not-admitted', 'There is no document to save', { problems });

      const latest = new Map(referable.map((row) => [keyOf(row), row]));
      const picked = documents.filter((each) => options.only?.(each, latest.get(keyOf(each))) ?? true);
      const rows = await this.#number(picked, author);
      if (options.bases) checkBases(rows, options.bases);
      const drafts = await Promise.all(
        rows
          .filter(({ kind }) => kind === 'Unit')
          .map((row) => workers.run('compileUnit', { ...row, approved: false })),
      );
      const before = await unitsInForce(
        store.reads,
        drafts.map(({ plan }) => plan.name),
      );
      const connected = new Set(before.filter(isConnected).map(({ name }) => name));
      const units = drafts.filter(({ plan }) => !connected.has(plan.name));
      const saved = { items: rows.map(summary), problems };
      const endsDraft = options.draft === undefined ? undefined : { author, revision: options.draft };
      await store.write('addVersions', rows, options.receipt?.(saved), endsDraft);
      await this.#stored(units);
      return saved;
    });
  }

  proposeApproval(version: Pin): Promise<ApprovalProposal> {
    return this.#approvals.propose(version);
  }

  /** Submits, approves, rejects or retires a version. That may put another version of a unit in force. */
  decide(call: DecisionCall): Promise<VersionStanding> {
    return this.#changes.take('library', async () => {
      const decided = await this.#approvals.decide(call);
      await this.#stored(decided.kind === 'Unit' ? await this.#inForce([decided.name]) : []);
      return decided;
    });
  }

  /** A node learns of its own changes as it does of the others', along with who holds which unit. */
  async #stored(units: UnitVersion[]): Promise<void> {
    const { cluster } = this.#parts;
    if (cluster) await cluster.caughtUp();
    else this.#changed(units);
  }

  /** Takes in what any node has saved or decided since the last call. */
  async refresh(): Promise<void> {
    const { store, plant } = this.#parts;
    const size = await librarySize(store.reads);
    if (size === this.#size) return;
    const known = plant.units().map(({ version }) => version.plan.name);
    this.#changed(await this.#inForce(undefined, known));
    this.#size = size;
  }

  /** As a run that holds the unit has it. */
  async unitAt(name: string, version: number): Promise<UnitVersion> {
    const { store, workers } = this.#parts;
    const { document, status } = await readVersion(store.reads, 'Unit', name, version);
    const approved = status === 'approved' || status === 'retired';
    return workers.run('compileUnit', { version, document: JSON.stringify(document), approved });
  }

  #changed(units: UnitVersion[]): void {
    this.#planner.forget();
    this.#install(units);
    this.emit(
      'saved',
      units.flatMap(({ scope }) => scope ?? []),
    );
  }

  splitCarried(data: string): Promise<Verdict<CarriedDocument[]>> {
    return this.#parts.workers.run('splitCarried', data);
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
    return [...unchanged, ...items].map(pinOf);
  }

  async #number(documents: Admitted[], author: string): Promise<DocumentRow[]> {
    const { store, clock } = this.#parts;
    const latest = await latestVersions(store.reads).select(['kind', 'name', 'version']).execute();
    const versions = new Map(latest.map((row) => [keyOf(row), row.version]));
    const createdAt = timestamp(clock);
    return documents.map((document) => {
      const version = (versions.get(keyOf(document)) ?? 0) + 1;
      return { ...document, version, author, createdAt };
    });
  }

  planPhase(template: string, unit: string): Promise<Planned> {
    return this.#planner.phase(template, unit);
  }

  planBatch(recipe: string, unit: string | null, parameters: Record<string, unknown>): Promise<Planned> {
    return this.#planner.batch(recipe, unit, parameters);
  }

  planForScope(request: ScopeRequest): Promise<Verdict<ScopePlans>> {
    return this.#planner.forScope(request);
  }
}
