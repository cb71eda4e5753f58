/** Whether a station takes an order. */
import type { JobConfigurationKind, JobOrder } from '../../../engine/jobs/index.ts';
import type { JobAcceptance } from './contract.ts';

export const EVERY_CHECK: JobAcceptance = {
  checkEquipmentId: true,
  checkMaterialClassId: true,
  checkMaterialDefinitionId: true,
  checkPersonnelId: true,
  checkPhysicalAssetId: true,
  checkWorkMaster: true,
  checkMaxDownloadableJobOrders: true,
  maxDownloadableJobOrders: 0,
};

interface ListCheck {
  setting: keyof JobAcceptance;
  kind: JobConfigurationKind;
  noun: string;
  idsOf(order: JobOrder): (string | undefined)[] | undefined;
}

const IDS_FORESEEN = 20;

const ids = (items: { id: string }[] | undefined): string[] | undefined => items?.map(({ id }) => id);

const LIST_CHECKS: ListCheck[] = [
  { setting: 'checkEquipmentId', kind: 'equipment', noun: 'equipment', idsOf: (order) => ids(order.equipment) },
  {
    setting: 'checkMaterialClassId',
    kind: 'materialclass',
    noun: 'material class',
    idsOf: (order) => order.materials?.map(({ materialClassId }) => materialClassId),
  },
  {
    setting: 'checkMaterialDefinitionId',
    kind: 'materialdefinition',
    noun: 'material definition',
    idsOf: (order) => order.materials?.map(({ materialDefinitionId }) => materialDefinitionId),
  },
  { setting: 'checkPersonnelId', kind: 'personnel', noun: 'personnel', idsOf: (order) => ids(order.personnel) },
  {
    setting: 'checkPhysicalAssetId',
    kind: 'physicalasset',
    noun: 'physical asset',
    idsOf: (order) => ids(order.physicalAssets),
  },
  { setting: 'checkWorkMaster', kind: 'workmaster', noun: 'Work Master', idsOf: (order) => ids(order.workMasters) },
];

/** What `unlisted` will ask for, but for the rest of a long list, which it may never get to. */
export function entriesNamed(order: JobOrder, acceptance: JobAcceptance): { kind: JobConfigurationKind; id: string }[] {
  return LIST_CHECKS.filter(({ setting }) => acceptance[setting]).flatMap((check) =>
    (check.idsOf(order) ?? []).slice(0, IDS_FORESEEN).flatMap((id) => (id ? { kind: check.kind, id } : [])),
  );
}

/** One reason for each check that fails, with the first id that it fails for. */
export async function unlisted(
  order: JobOrder,
  acceptance: JobAcceptance,
  isListed: (kind: JobConfigurationKind, id: string) => Promise<boolean>,
): Promise<string[]> {
  const reasons: string[] = [];
  for (const check of LIST_CHECKS.filter(({ setting }) => acceptance[setting])) {
    for (const id of new Set(check.idsOf(order))) {
      if (!id || (await isListed(check.kind, id))) continue;
      reasons.push(`The ${check.noun} "${id}" is not in the scope's list (${check.setting})`);
      break;
    }
  }
  return reasons;
}

/** Null for no limit. A scope's own 0 takes nothing, where the site's means that there is no limit. */
export function orderLimit(own: number | undefined, acceptance: JobAcceptance): number | null {
  return own ?? ((acceptance.checkMaxDownloadableJobOrders && acceptance.maxDownloadableJobOrders) || null);
}
