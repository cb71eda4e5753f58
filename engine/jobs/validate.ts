/** The decoder accepts missing fields. This is where the ids that must be there are asked for. */
import { LIMITS } from '../limits.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import type { JobConfiguration, JobOrder, JobParameter, JobProperty, JobUsage, JobWorkMaster } from './records.ts';

/** An id becomes a level of a topic, where `/`, `.`, `+`, `#`, `*` and `>` mean something else. */
export function validateOrderId(id: string): Verdict {
  if (id === '') return refuse('invalid-value', 'The job order id is missing.');
  if (id.length > LIMITS.nameLength) {
    return refuse('invalid-value', `A job order id has at most ${LIMITS.nameLength} characters.`);
  }
  if (/^[\w-]+$/.test(id)) return ACCEPTED;
  return refuse('invalid-value', `The job order id ${JSON.stringify(id)} may only use letters, digits, _ and -.`);
}

export function validateOrder(order: JobOrder): Verdict {
  const id = validateOrderId(order.id);
  if (!id.ok) return id;
  return verdictOf(
    unnamedIn('WorkMasterID', order.workMasters, inWorkMaster) ??
      unnamedIn('JobOrderParameters', order.parameters, inParameter) ??
      unnamedIn('PersonnelRequirements', order.personnel, inUsage) ??
      unnamedIn('EquipmentRequirements', order.equipment, inUsage) ??
      unnamedIn('PhysicalAssetRequirements', order.physicalAssets, inUsage) ??
      unnamedIn('MaterialRequirements', order.materials, inUsage),
  );
}

const CONFIGURATION_KEYS = { materialclass: 'MaterialClassID', materialdefinition: 'MaterialDefinitionID' };

/** To remove an entry its key is enough. */
export function validateConfiguration(entry: JobConfiguration, removing: boolean): Verdict {
  if (entry.kind === 'jobacceptance') {
    const isGiven = removing || entry.value.maxDownloadableJobOrders !== undefined;
    return verdictOf(isGiven ? undefined : 'max_downloadable_job_orders');
  }
  if (entry.id === '') {
    const { kind } = entry;
    return verdictOf(kind === 'materialclass' || kind === 'materialdefinition' ? CONFIGURATION_KEYS[kind] : 'ID');
  }
  if (removing) return ACCEPTED;
  return verdictOf(entry.kind === 'workmaster' ? inWorkMaster(entry.value) : inUsage(entry.value));
}

/** The path of the first field that is missing, if one is. */
type Missing = string | undefined;

function verdictOf(missing: Missing): Verdict {
  return missing === undefined ? ACCEPTED : refuse('invalid-value', `${missing} is missing.`);
}

function unnamedIn<Item extends object>(
  field: string,
  items: Item[] | undefined,
  inside: (item: Item) => Missing,
): Missing {
  for (const [index, item] of (items ?? []).entries()) {
    const missing = 'id' in item && item.id === '' ? 'ID' : inside(item);
    if (missing !== undefined) return `${field}[${index}].${missing}`;
  }
  return undefined;
}

const inWorkMaster = ({ parameters }: JobWorkMaster): Missing => unnamedIn('Parameters', parameters, inParameter);
const inParameter = ({ subparameters }: JobParameter): Missing =>
  unnamedIn('Subparameters', subparameters, inParameter);
const inUsage = ({ properties }: JobUsage): Missing => unnamedIn('Properties', properties, inProperty);
const inProperty = ({ subproperties }: JobProperty): Missing => unnamedIn('Subproperties', subproperties, inProperty);
