/** What the processor has on job orders, as the pages want it. */
import { applyOperation, ID_OPERATIONS, scalarOf, type JobWorkMaster } from '../../engine/jobs/index.ts';
import type { Host } from '../host/host.ts';
import { BATCH_COMMANDS } from '../host/job-tie.ts';
import { batchTarget } from '../host/targets.ts';
import type { StoredOrder } from '../jobs/index.ts';
import { DOCUMENTS_SCHEMA, type Carried } from '../jobs/processor/work-masters.ts';
import type { BatchView, JobPageCommand, JobSummary, JobView, StationEntry, StationView } from '../protocol/index.ts';
import type { Site } from '../site.ts';
import { fromJson } from '../store/schema.ts';

export function jobSummary({
  order,
  response,
  scope,
  state,
  storedAt,
  storedBy,
  batch,
  waiting,
}: StoredOrder): JobSummary {
  const endState = scalarOf(response.data?.find(({ id }) => id === 'BatchEndState')?.value ?? null);
  return {
    id: order.id,
    scope,
    state,
    workMaster: order.workMasters?.[0]?.id ?? null,
    priority: order.priority ?? null,
    storedAt,
    storedBy,
    batch,
    waiting,
    batchEndState: typeof endState === 'string' ? endState : null,
  };
}

/** A forecast, for a button. The processor decides when the command comes. */
function refusalOf(command: JobPageCommand, { state, hasResult }: StoredOrder, batch?: BatchView): string | null {
  const { reason } = applyOperation('v2', state, command);
  if (reason) return reason;
  if (command === 'Clear' && !hasResult) return 'Its batch has not ended yet.';
  if (command === 'Resume' && state === 'Held') {
    return "The plant holds this job, and Resume only undoes the order's own Pause. Restart it on its batch's page.";
  }
  const batchCommand = BATCH_COMMANDS[command];
  return (batchCommand && batch?.status.refusals[batchCommand]) ?? null;
}

export async function jobView(host: Host, stored: StoredOrder): Promise<JobView> {
  const { order, response, hasResult } = stored;
  const batch = stored.batch && !hasResult ? await host.view(batchTarget(stored.batch)) : undefined;
  const refusals = [...ID_OPERATIONS, 'Update' as const].map((command) => [command, refusalOf(command, stored, batch)]);
  return {
    ...jobSummary(stored),
    order,
    response,
    hasResult,
    refusals: Object.fromEntries(refusals) as JobView['refusals'],
  };
}

function recipeOf({ id, dataSchema }: JobWorkMaster, carried: string | null | undefined): StationEntry['recipe'] {
  if (dataSchema && dataSchema !== DOCUMENTS_SCHEMA) return null;
  if (!carried) return { name: id, version: null };
  const { recipe, pins } = fromJson<Carried>(carried);
  return {
    name: recipe,
    version: pins.find(({ kind, name }) => kind === 'Recipe' && name === recipe)?.version ?? null,
  };
}

export async function stationView({ jobs, store }: Site, scope: string): Promise<StationView> {
  const station = await jobs.station(scope);
  const masters = await store.reads
    .selectFrom('jobConfiguration')
    .select(['id', 'carried'])
    .where((entry) => entry.and({ scope, kind: 'workmaster' }))
    .execute();
  const carried = new Map(masters.map((row) => [row.id, row.carried]));
  const entries = station.entries.flatMap(({ kind, id, value }): StationEntry | [] => {
    if (kind === 'jobacceptance') return [];
    if (kind !== 'workmaster')
      return { kind, id, description: value.description?.[0]?.text ?? '', recipe: null, parameters: [] };
    const { description, parameters = [] } = value;
    return { kind, id, description: description?.text ?? '', recipe: recipeOf(value, carried.get(id)), parameters };
  });
  return { ...station, entries };
}
