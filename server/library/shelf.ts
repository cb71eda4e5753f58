/** Which version of each document a run is planned from. */
import { TEMPLATE_KINDS, type DocumentKind } from '../../engine/documents/model.ts';
import { accentHint } from '../../engine/documents/accents.ts';
import { nearest } from '../../engine/documents/nearest.ts';
import { capitalized, decisionsOn, keyOf, nameVersion, pinsIn, statusOf, type DocumentKey } from '../change/status.ts';
import type { Pin, VersionStatus } from '../protocol/index.ts';
import type { Database } from '../store/schema.ts';
import { isReal, unitsInForce } from './units-in-force.ts';
import { latestVersions, NOT_RETIRED, readRow, type VersionRow } from './versions.ts';

/** The kinds that one document can name. */
export const REFERABLE: DocumentKind[] = ['Unit', 'Recipe', ...TEMPLATE_KINDS];

/** Whether the run is to touch a unit with a connection. */
export type Equipment = 'simulated' | 'real';

export type Shelved = Pick<VersionRow, 'kind' | 'name' | 'version' | 'document' | 'status'>;

/**
 * For simulated equipment, the latest versions that are not retired. For real equipment, the latest approved ones; a
 * document that has none is there all the same, so that a refusal can name it. A unit whose version in force has a
 * connection is that version on either shelf.
 */
export class Shelf {
  readonly equipment: Equipment;
  /** What would keep the run from real equipment, units aside. */
  readonly lacks: string[] = [];
  readonly #db: Database;
  readonly #versions = new Map<string, Shelved>();

  constructor(db: Database, equipment: Equipment) {
    this.#db = db;
    this.equipment = equipment;
  }

  async load(kinds: DocumentKind[], names?: string[]): Promise<void> {
    const layers: VersionStatus[][] = this.equipment === 'real' ? [NOT_RETIRED, ['approved']] : [NOT_RETIRED];
    for (const statuses of layers) {
      // One query, so that a save cannot come between two of the documents.
      const latest = latestVersions(this.#db, kinds, statuses)
        .select(['kind', 'name', 'version', 'document', statusOf().as('status')])
        .orderBy('name');
      for (const row of await (names ? latest.where('name', 'in', names) : latest).execute())
        this.#versions.set(keyOf(row), row);
    }
    if (!kinds.includes('Unit')) return;
    for (const row of await unitsInForce(this.#db, names)) if (isReal(row)) this.#versions.set(keyOf(row), row);
  }

  get(key: DocumentKey): Shelved | undefined {
    return this.#versions.get(keyOf(key));
  }

  all(kind?: DocumentKind): Shelved[] {
    return [...this.#versions.values()].filter((each) => kind === undefined || each.kind === kind);
  }

  async whyMissing({ kind, name }: DocumentKey): Promise<string> {
    const names = (await latestVersions(this.#db, [kind]).select('name').execute()).map((other) => other.name);
    if (names.includes(name)) return `Every version of ${kind} ${name} is retired`;
    const meant = nearest(name, names);
    const why = `There is no ${kind} named ${name}${meant ? `. Did you mean ${meant}?` : ''}`;
    return [why, accentHint(why)].filter(Boolean).join(' ');
  }

  needApproved(version: Shelved): void {
    if (version.status !== 'approved') this.lacks.push(nameVersion(version));
  }

  /**
   * Puts in the templates that the recipe's approval pinned, and over them `carried`, the versions that a Work Master
   * brought along. Gives the reason if the recipe cannot run at all.
   */
  async pinRecipe(name: string, carried: Pin[]): Promise<string | undefined> {
    const key = { kind: 'Recipe', name } as const;
    const brought = await this.#put(carried);
    const recipe = this.get(key);
    if (!recipe) return this.whyMissing(key);
    this.needApproved(recipe);
    const pins = pinsIn(await decisionsOn(this.#db, recipe));
    const own = new Set(carried.map(keyOf));
    const pinned = await this.#put(pins.filter((pin) => !own.has(keyOf(pin))));
    for (const pin of pins) {
      const used = this.get(pin);
      if (used && (used.version !== pin.version || used.status === 'rejected'))
        this.lacks.push(`${nameVersion(used)} as a part of this recipe`);
    }
    const retired = [...brought, ...pinned].find(({ status }) => status === 'retired');
    if (!retired) return undefined;
    const use =
      retired === recipe ? '' : `, and ${nameVersion(recipe)} is pinned to it. Save a new version of the recipe`;
    return `${capitalized(nameVersion(retired))} is retired${use}`;
  }

  async #put(pins: Pin[]): Promise<Shelved[]> {
    const rows = await Promise.all(pins.map((pin) => readRow(this.#db, pin)));
    for (const row of rows) this.#versions.set(keyOf(row), row);
    return rows;
  }
}
