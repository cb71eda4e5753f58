/** An MES at one scope of a rig. */
import { carriesOrder, statusName, variantOf } from '../../engine/jobs/index.ts';
import type { JobConfiguration, JobOperation, JobOrder } from '../../engine/jobs/index.ts';
import type { JobCommand, JobOutcome, StoredOrder } from '../jobs/index.ts';
import { RECIPES_YAML, RIG_YAML, Rig } from './rig.ts';

export const SCOPE = 'site.line1';

type Extras = Partial<Pick<JobCommand, 'scope' | 'version' | 'delivery' | 'comment'>>;

/** `fill-twice` fills the tank for a second, awaits `ph`, and fills it for that many seconds. */
export function orderOf(id: string, recipe = 'fill-twice', seconds?: number): JobOrder {
  const parameters = seconds === undefined ? [] : [{ id: 'seconds', value: variantOf(seconds) }];
  return { id, workMasters: [{ id: recipe }], parameters };
}

export class Station {
  readonly rig: Rig;

  constructor(rig: Rig) {
    this.rig = rig;
  }

  /** The tank, the bench and the lab are in the scope, which knows the rig's recipes. */
  static async open(): Promise<Station> {
    const station = new Station(await Rig.open());
    const units = /name: (tank|bench|lab) }\nspec:/g;
    await station.rig.save(`${RIG_YAML}---\n${RECIPES_YAML}`.replace(units, `$&\n  scope: ${SCOPE}`));
    for (const id of ['fill-twice', 'fill-and-weigh', 'bench-then-tank'])
      await station.configure({ kind: 'workmaster', id, value: { id } });
    return station;
  }

  get jobs() {
    return this.rig.site.jobs;
  }

  configure(entry: JobConfiguration, extras: Extras & { remove?: boolean } = {}): Promise<JobOutcome> {
    return this.jobs.configure({ scope: SCOPE, actor: 'mes', entry, ...extras });
  }

  call(operation: JobOperation, subject: string | JobOrder, extras: Extras = {}): Promise<JobOutcome> {
    const order = typeof subject === 'string' ? orderOf(subject) : subject;
    const what = carriesOrder(operation) ? { operation, order } : { operation, jobOrderId: order.id };
    return this.jobs.command({ scope: SCOPE, actor: 'mes', version: 'v2', ...what, ...extras });
  }

  async send(...call: Parameters<Station['call']>): Promise<string> {
    return statusName((await this.call(...call)).status);
  }

  /** Gives its batch. */
  async run(subject: string | JobOrder): Promise<string> {
    await this.send('StoreAndStart', subject);
    await this.rig.pass(600);
    const { batch, waiting } = await this.order(typeof subject === 'string' ? subject : subject.id);
    if (!batch) throw new Error(`It has not started: ${waiting}`);
    return batch;
  }

  async order(id: string): Promise<StoredOrder> {
    const order = await this.jobs.order(id);
    if (!order) throw new Error(`There is no order ${id}`);
    return order;
  }

  async state(id: string) {
    return (await this.jobs.order(id))?.state;
  }

  async data(id: string) {
    const { response } = await this.jobs.responseById(SCOPE, id);
    return Object.fromEntries(response?.data?.map((parameter) => [parameter.id, parameter.value?.Value]) ?? []);
  }

  /** The states that its status events tell of. */
  async events(id: string) {
    const changes = await this.jobs.changes(SCOPE, 0, 1_000);
    return changes.flatMap(({ jobOrderId, event }) => (jobOrderId === id && event ? event.state : []));
  }

  batchesOf(id: string) {
    return this.rig.sql('select id from runs where "jobOrderId" = ?', id);
  }
}
