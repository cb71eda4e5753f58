/** From an order to the batch that it asks for. */
import type { ParameterSpec, Scalar } from '../../../engine/documents/model.ts';
import { scalarOf, type JobOrder, type JobParameter, type JobWorkMaster } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { refuse, type Verdict } from '../../../engine/verdict.ts';
import type { Order } from '../../host/host.ts';
import type { Library, ScopePlans } from '../../library/library.ts';
import { fromJson } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import type { JobAcceptance } from '../processor/contract.ts';
import { DOCUMENTS_SCHEMA, type Carried } from '../processor/work-masters.ts';
import type { Route } from './route.ts';

export interface PlannedRoute extends ScopePlans {
  /** The Work Master's, as the scope has it. */
  defaults: JobParameter[];
}

export interface RouteParts {
  store: Store;
  library: Library;
  acceptance: JobAcceptance;
}

export async function planRoute(
  { store, library, acceptance }: RouteParts,
  scope: string,
  { workMaster: id, equipment }: Route,
): Promise<Verdict<PlannedRoute>> {
  if (id === null) return refuse('mismatch', 'The order names no Work Master, so there is nothing to run');
  const row = await store.reads
    .selectFrom('jobConfiguration')
    .select(['value', 'carried'])
    .where((entry) => entry.and({ scope, kind: 'workmaster', id }))
    .executeTakeFirst();
  // The recipe of the same name would run without the Work Master's parameters, or in place of the one that it carried.
  if (!row && acceptance.checkWorkMaster) return refuse('mismatch', `The scope no longer has the Work Master ${id}`);
  const { dataSchema, parameters = [] } = row ? fromJson<JobWorkMaster>(row.value) : {};
  if (dataSchema && dataSchema !== DOCUMENTS_SCHEMA)
    return refuse(
      'mismatch',
      `The Work Master ${id} has the DataSchema ${dataSchema}. Only ${DOCUMENTS_SCHEMA} can run`,
    );
  const runs = row?.carried ? fromJson<Carried>(row.carried) : { recipe: id, pins: [] };
  const planned = await library.planForScope({ ...runs, scope, equipment });
  return planned.ok ? { ok: true, value: { ...planned.value, defaults: parameters } } : planned;
}

/** An MES may write `KG` for `kg`. But where only the `m` in front differs, as in `mPa` and `MPa`, it is milli or mega. */
function isSameUnit(one: string, other: string): boolean {
  if (one.toLowerCase() !== other.toLowerCase()) return false;
  return one === other || !/^m./i.test(one) || one.slice(1) !== other.slice(1);
}

/** Later lists win. Nothing is converted, so a value in another unit than the recipe's is refused. */
function valuesOf(lists: JobParameter[][], specs: ParameterSpec[]): Verdict<Record<string, Scalar>> {
  const given = new Map<string, JobParameter>();
  for (const list of lists) {
    const seen = new Set<string>();
    for (const parameter of list) {
      const key = parameter.id.toLowerCase();
      if (seen.has(key)) return refuse('mismatch', `Parameter "${parameter.id}" is given twice.`);
      seen.add(key);
      given.set(key, parameter);
    }
  }
  const units = new Map(specs.map(({ name, unit }) => [name.toLowerCase(), unit]));
  const values: [string, Scalar][] = [];
  for (const [key, { id, value, engineeringUnits }] of given) {
    const scalar = scalarOf(value);
    if (scalar === undefined) return refuse('mismatch', `Parameter "${id}" is not one number, text, true or false.`);
    const [stated, expected] = [engineeringUnits?.displayName.text, units.get(key)];
    if (stated && expected && !isSameUnit(stated, expected))
      return refuse('mismatch', `Parameter "${id}" is given in ${stated}, and the recipe takes it in ${expected}.`);
    values.push([id, scalar]);
  }
  return { ok: true, value: Object.fromEntries(values) };
}

function lotOf({ id, materials = [] }: JobOrder): string {
  const produced = materials.find(({ use = '', materialLotId }) => /produced/i.test(use) && materialLotId?.trim());
  return produced?.materialLotId?.trim() ?? id;
}

/** One for each way in which it can run, the preferred one first. */
export function batchOrders(order: JobOrder, actor: string, route: PlannedRoute): Verdict<Order[]> {
  // A Work Master may list a parameter only to say that there is one.
  const ofMaster = [route.defaults, order.workMasters?.[0]?.parameters ?? []].map((list) =>
    list.filter(({ value }) => value !== null),
  );
  const parameters = valuesOf([...ofMaster, order.parameters ?? []], route.parameters);
  if (!parameters.ok) return parameters;
  const lotId = lotOf(order);
  if (lotId.length > LIMITS.nameCharacters || /\p{Cc}/u.test(lotId))
    return refuse('mismatch', `The produced lot's id must be one line of at most ${LIMITS.nameCharacters} characters.`);
  return { ok: true, value: route.ways.map((way) => ({ ...way, lotId, parameters: parameters.value, actor })) };
}
