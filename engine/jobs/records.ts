/** The version-neutral model of ISA-95 Job Control. Every record is plain JSON, and holds whatever V1 or V2 can say. */

export type JobVersion = 'v1' | 'v2';

/** These carry a whole order. */
export const ORDER_OPERATIONS = ['Store', 'StoreAndStart', 'Update'] as const;
/** These carry an order's id. */
export const ID_OPERATIONS = ['Start', 'Stop', 'Abort', 'Pause', 'Resume', 'RevokeStart', 'Cancel', 'Clear'] as const;
export const JOB_OPERATIONS = [...ORDER_OPERATIONS, ...ID_OPERATIONS] as const;
export type OrderOperation = (typeof ORDER_OPERATIONS)[number];
export type IdOperation = (typeof ID_OPERATIONS)[number];
export type JobOperation = (typeof JOB_OPERATIONS)[number];

export function carriesOrder(operation: JobOperation): operation is OrderOperation {
  return ORDER_OPERATIONS.some((each) => each === operation);
}

export const JOB_STATES = [
  'NotAllowedToStartWaiting',
  'NotAllowedToStartReady',
  'NotAllowedToStartLoaded',
  'AllowedToStartWaiting',
  'AllowedToStartReady',
  'AllowedToStartLoaded',
  'Running',
  'Held',
  'Suspended',
  'Completed',
  'Closed',
  'Aborted',
  'V1Loaded',
  'V1Error',
] as const;
export type JobState = (typeof JOB_STATES)[number];

/** The bits of `ReturnStatus`. InvalidRequest is beyond the 32 bits of `&` and `|`, so compare with `===`. */
export const JOB_STATUS = {
  Success: 1,
  UnknownJobOrderId: 2,
  InvalidCommand: 4,
  InvalidStatus: 8,
  UnableToAccept: 16,
  InvalidRequest: 4_294_967_296,
} as const;
export type JobStatusName = keyof typeof JOB_STATUS;
export type JobStatus = (typeof JOB_STATUS)[JobStatusName];

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An OPC UA Variant in its JSON form, so that its type is kept: `{ UaType: 11, Value: 72.5 }`. */
export type Variant = { UaType: number; Value?: Json; Dimensions?: number[] };

export interface JobText {
  locale?: string;
  text?: string;
}

/** V1's `UoM` is the display name of a unit that has no id. */
export interface JobUnits {
  namespaceUri: string;
  unitId: number;
  displayName: JobText;
  description: JobText;
}

export interface JobParameter {
  id: string;
  value: Variant | null;
  description?: JobText[];
  engineeringUnits?: JobUnits;
  subparameters?: JobParameter[];
}

export interface JobProperty {
  id: string;
  value: Variant | null;
  description?: JobText[];
  engineeringUnits?: JobUnits;
  subproperties?: JobProperty[];
}

/** What is required or was used, of a resource or of a material. */
export interface JobUsage {
  description?: JobText[];
  use?: string;
  /** A decimal number, as it was written. */
  quantity?: string;
  engineeringUnits?: JobUnits;
  properties?: JobProperty[];
}

/** Equipment, personnel or a physical asset. */
export interface JobResource extends JobUsage {
  id: string;
}

export interface JobMaterial extends JobUsage {
  materialClassId?: string;
  materialDefinitionId?: string;
  materialLotId?: string;
  materialSublotId?: string;
}

export interface JobWorkMaster {
  id: string;
  description?: JobText;
  parameters?: JobParameter[];
  /** Only a Work Master that is configured with the extension has this and `data`. One inside an order never does. */
  dataSchema?: string;
  data?: string;
}

/** Times are ISO 8601 in UTC, and not milliseconds, because OPC UA counts in 100 ns. */
export interface JobOrder {
  id: string;
  description?: JobText[];
  workMasters?: JobWorkMaster[];
  startTime?: string;
  endTime?: string;
  /** A higher number is more urgent. */
  priority?: number;
  parameters?: JobParameter[];
  personnel?: JobResource[];
  equipment?: JobResource[];
  physicalAssets?: JobResource[];
  materials?: JobMaterial[];
}

export interface JobResponse {
  id: string;
  description?: JobText;
  jobOrderId: string;
  startTime?: string;
  endTime?: string;
  state: JobState;
  data?: JobParameter[];
  personnel?: JobResource[];
  equipment?: JobResource[];
  physicalAssets?: JobResource[];
  materials?: JobMaterial[];
}

/** One entry of a station's configuration. Both types of Work Master are of one kind, since they share their ids. */
export type JobConfiguration =
  | { kind: 'equipment' | 'personnel' | 'physicalasset'; id: string; value: JobResource }
  | { kind: 'materialclass' | 'materialdefinition'; id: string; value: JobMaterial }
  | { kind: 'workmaster'; id: string; value: JobWorkMaster }
  | { kind: 'jobacceptance'; id: ''; value: { maxDownloadableJobOrders?: number } };
export type JobConfigurationKind = JobConfiguration['kind'];
