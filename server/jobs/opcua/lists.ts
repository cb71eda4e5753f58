/** A scope's variables. Each is fetched when it is read, and kept until the scope changes, so unread ones cost nothing. */
import { callbackify } from 'node:util';
import {
  AccessLevelFlag,
  DataType,
  DataValue,
  Variant,
  VariantArrayType,
  type UAObject,
  type UAVariable,
} from 'node-opcua';
import {
  orderToV1,
  orderToV2,
  responseToV2,
  stateArray,
  workMasterToV1,
  workMasterToV2,
  type JobConfigurationKind,
  type JobWorkMaster,
} from '../../../engine/jobs/index.ts';
import type { StoredOrder } from '../index.ts';
import type { Desk } from './desk.ts';
import type { Remote } from './remote.ts';
import type { Values } from './values.ts';

const ID_LISTS: Record<string, JobConfigurationKind> = {
  EquipmentID: 'equipment',
  MaterialClassID: 'materialclass',
  MaterialDefinitionID: 'materialdefinition',
  PersonnelID: 'personnel',
  PhysicalAssetID: 'physicalasset',
};
/** It stands for no limit too, since a limit of 0 accepts nothing. */
const LARGEST_UINT16 = 65_535;
const ORDERS_PER_PAGE = 200;
const SAMPLING_MS = 100;

export class Lists {
  readonly #scope: string;
  readonly #desk: Remote<Desk>;
  readonly #kept = new Map<UAVariable, { value: Variant; sourceTimestamp: Date }>();
  #changes = 0;

  constructor(
    scope: string,
    desk: Remote<Desk>,
    values: Values,
    { control, results, receiver }: Record<'control' | 'results' | 'receiver', UAObject>,
  ) {
    this.#scope = scope;
    this.#desk = desk;
    for (const [name, kind] of Object.entries(ID_LISTS)) {
      for (const object of [control, receiver]) this.#bind(object, name, () => this.#ids(kind));
    }
    this.#bind(control, 'MaxDownloadableJobOrders', async () => {
      const { limit } = await desk('station', scope);
      return new Variant({ dataType: DataType.UInt16, value: Math.min(limit ?? Infinity, LARGEST_UINT16) });
    });
    this.#bind(control, 'WorkMaster', async () =>
      values.structures('ISA95WorkMasterDataType', (await this.#workMasters()).map(workMasterToV2)),
    );
    this.#bind(receiver, 'WorkMaster', async () =>
      values.structures('V1.ISA95WorkMasterDataType', (await this.#workMasters()).map(workMasterToV1)),
    );
    this.#bind(control, 'JobOrderList', async () =>
      values.structures(
        'ISA95JobOrderAndStateDataType',
        await this.#orders(({ order, state }) => ({ JobOrder: orderToV2(order), State: stateArray(state) })),
      ),
    );
    this.#bind(receiver, 'JobOrderList', async () =>
      values.structures('V1.ISA95JobOrderDataType', await this.#orders(({ order }) => orderToV1(order))),
    );
    this.#bind(results, 'JobOrderResponseList', async () =>
      values.structures('ISA95JobResponseDataType', await this.#orders(({ response }) => responseToV2(response))),
    );
  }

  forget(): void {
    this.#changes++;
    this.#kept.clear();
  }

  #bind(object: UAObject, name: string, fetch: () => Promise<Variant>): void {
    const variable = object.getChildByName(name) as UAVariable;
    variable.accessLevel = variable.userAccessLevel = AccessLevelFlag.CurrentRead;
    // At 0, a subscription would wait to be told of a change, and never ask.
    variable.minimumSamplingInterval = SAMPLING_MS;
    const refresh = async (): Promise<DataValue> => {
      const changes = this.#changes;
      const current = this.#kept.get(variable) ?? { value: await fetch(), sourceTimestamp: new Date() };
      if (changes === this.#changes) this.#kept.set(variable, current);
      // The server's timestamp is when node-opcua takes the value to be fresh, so it must not be the present.
      return new DataValue({ ...current, serverTimestamp: new Date(Date.now() - 1) });
    };
    variable.bindVariable({ refreshFunc: callbackify(refresh) }, true);
  }

  async #ids(kind: JobConfigurationKind): Promise<Variant> {
    const { entries } = await this.#desk('station', this.#scope);
    const value = entries.filter((entry) => entry.kind === kind).map(({ id }) => id);
    return new Variant({ dataType: DataType.String, arrayType: VariantArrayType.Array, value });
  }

  async #workMasters(): Promise<JobWorkMaster[]> {
    const { entries } = await this.#desk('station', this.#scope);
    return entries.flatMap((entry) => (entry.kind === 'workmaster' ? [entry.value] : []));
  }

  async #orders<Item>(view: (stored: StoredOrder) => Item): Promise<Item[]> {
    const items: Item[] = [];
    let after: string | undefined;
    do {
      const page = await this.#desk('orders', { scope: this.#scope, after, limit: ORDERS_PER_PAGE });
      items.push(...page.items.map(view));
      after = page.next ?? undefined;
    } while (after !== undefined);
    return items;
  }
}
