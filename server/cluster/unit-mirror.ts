import type { SavedUnit } from '../../engine/simulation/index.ts';
import type { Tenure } from '../host/tenure.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import { inChunks } from '../store/chunks.ts';
import { fromJson } from '../store/schema.ts';
import type { Cluster } from './cluster.ts';

/** What a node needs of its library. */
export interface Shelf {
  /** Takes in what any node has saved or decided since the last call. */
  refresh(): Promise<void>;
  /** As a run that holds the unit has it. */
  unitAt(name: string, version: number): Promise<UnitVersion>;
}

/** Keeps the units that other nodes simulate as those last saved them. */
export class UnitMirror {
  readonly #parts: { cluster: Cluster; plant: Plant; tenure: Tenure; shelf: Shelf };
  readonly #revisions = new Map<string, string | null | undefined>();

  constructor(parts: { cluster: Cluster; plant: Plant; tenure: Tenure; shelf: Shelf }) {
    this.#parts = parts;
  }

  /** Comes after the runs and the members have been read. Gives the free units that nobody simulates and this node should. */
  async refresh(): Promise<string[]> {
    const { cluster, plant, tenure } = this.#parts;
    const rows = await cluster.store.reads
      .selectFrom('unitStates')
      .select(['unit', 'version', 'keeper', 'revision'])
      .execute();
    const stale = rows.filter(({ unit: name, version, keeper, revision }) => {
      const unit = plant.unit(name);
      if (!unit || keeper === cluster.id) return false;
      const isOnAnother = tenure.ownership.inUse(name) && unit.version.version !== version;
      return !unit.mirrored || isOnAnother || this.#revisions.get(name) !== revision;
    });
    await inChunks(stale, (some) => this.#mirror(some.map(({ unit }) => unit)));

    const keepers = new Map(rows.map(({ unit, keeper }) => [unit, keeper]));
    return plant.units().flatMap(({ mirrored, version: { plan } }) => {
      const [{ name }, keeper] = [plan, keepers.get(plan.name)];
      if (keeper === cluster.id) return mirrored ? name : [];
      return !cluster.membership.has(keeper) && !tenure.ownership.inUse(name) && cluster.isMine(name, 'engine')
        ? name
        : [];
    });
  }

  async #mirror(names: string[]): Promise<void> {
    const { cluster, plant, tenure, shelf } = this.#parts;
    const rows = await cluster.store.reads.selectFrom('unitStates').selectAll().where('unit', 'in', names).execute();
    for (const { unit: name, version, saved, keeper, revision } of rows) {
      const isOnAnother = tenure.ownership.inUse(name) && plant.unit(name)?.version.version !== version;
      const held = isOnAnother ? await shelf.unitAt(name, version) : undefined;
      // A run that was loaded meanwhile has made it this node's, which the store is about to hear.
      if (keeper === cluster.id || tenure.runs.has(tenure.ownership.ownerOf(name)?.id ?? '')) continue;
      plant.mirror(name, fromJson<SavedUnit>(saved), held);
      this.#revisions.set(name, revision);
    }
  }
}
