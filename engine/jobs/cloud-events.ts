/** The CloudEvent types of Job Control and their payloads. These strings are a wire contract. */
import type { Verdict } from '../verdict.ts';
import { decode } from './codec/codec.ts';
import type { Ua, UaTypeName } from './codec/data-type.ts';
import {
  equipmentFromV2,
  materialFromV2,
  personnelFromV2,
  physicalAssetFromV2,
  workMasterFromV2,
} from './convert/v2.ts';
import { present } from './convert/present.ts';
import {
  ID_OPERATIONS,
  JOB_OPERATIONS,
  ORDER_OPERATIONS,
  type IdOperation,
  type JobConfiguration,
  type JobConfigurationKind,
  type OrderOperation,
} from './records.ts';
import { validateConfiguration } from './validate.ts';

export interface JobEventType<Payload extends UaTypeName = UaTypeName> {
  type: string;
  payload: Payload;
}

type Call<Payload extends UaTypeName, Response extends UaTypeName> = JobEventType<Payload> & {
  response: JobEventType<Response>;
};

export interface ConfigurationCallType extends JobEventType {
  kind: 'configuration';
  configures: JobConfigurationKind;
  read: (json: unknown) => Verdict<JobConfiguration>;
}

export type JobCallType =
  | ({ kind: 'order'; operation: OrderOperation } & Call<'JobOrderCall', 'MethodResponse'>)
  | ({ kind: 'id'; operation: IdOperation } & Call<'JobOrderIdCall', 'MethodResponse'>)
  | ({ kind: 'query-by-id' } & Call<'JobResponseByIdCall', 'JobResponseByIdResponse'>)
  | ({ kind: 'query-by-state' } & Call<'JobResponseByStateCall', 'JobResponseByStateResponse'>)
  | ConfigurationCallType;

const JOB_CONTROL = 'org.opcfoundation.ISA95-JOBCONTROL_V2';
const MACHINERY_JOBS = 'org.opcfoundation.Machinery.Jobs';
const CONFIGURATION = 'com.github.aschamberger.ISA95-JOBCONTROL_V2.config';

function call<Payload extends UaTypeName, Response extends UaTypeName>(
  type: string,
  payload: Payload,
  response: Response,
): Call<Payload, Response> {
  return { type, payload, response: { type: type.replace(/\.v\d+$/, '.response$&'), payload: response } };
}

type Entry<Kind> = Pick<JobConfiguration & { kind: Kind }, 'id' | 'value'>;

function configuration<Kind extends JobConfigurationKind, Payload extends UaTypeName>(
  kind: Kind,
  payload: Payload,
  convert: (value: Ua<Payload>) => Entry<Kind>,
  name: string = kind,
): ConfigurationCallType {
  const read = (json: unknown): Verdict<JobConfiguration> => {
    const decoded = decode(payload, json);
    return decoded.ok ? { ok: true, value: { kind, ...convert(decoded.value) } as JobConfiguration } : decoded;
  };
  return { kind: 'configuration', type: `${CONFIGURATION}.${name}.v1`, payload, configures: kind, read };
}

const CALLS: JobCallType[] = [
  ...ORDER_OPERATIONS.map((operation): JobCallType => ({
    kind: 'order',
    operation,
    ...call(`${JOB_CONTROL}.${operation}.v2`, 'JobOrderCall', 'MethodResponse'),
  })),
  ...ID_OPERATIONS.map((operation): JobCallType => ({
    kind: 'id',
    operation,
    ...call(`${JOB_CONTROL}.${operation}.v2`, 'JobOrderIdCall', 'MethodResponse'),
  })),
  {
    kind: 'query-by-id',
    ...call(`${MACHINERY_JOBS}.RequestJobResponseByJobOrderID.v1`, 'JobResponseByIdCall', 'JobResponseByIdResponse'),
  },
  {
    kind: 'query-by-state',
    ...call(
      `${MACHINERY_JOBS}.RequestJobResponseByJobOrderState.v1`,
      'JobResponseByStateCall',
      'JobResponseByStateResponse',
    ),
  },
  configuration('equipment', 'ISA95EquipmentDataType', (value) => ({ id: value.ID, value: equipmentFromV2(value) })),
  configuration('personnel', 'ISA95PersonnelDataType', (value) => ({ id: value.ID, value: personnelFromV2(value) })),
  configuration('physicalasset', 'ISA95PhysicalAssetDataType', (value) => ({
    id: value.ID,
    value: physicalAssetFromV2(value),
  })),
  configuration('materialclass', 'ISA95MaterialDataType', (value) => ({
    id: value.MaterialClassID ?? '',
    value: materialFromV2(value),
  })),
  configuration('materialdefinition', 'ISA95MaterialDataType', (value) => ({
    id: value.MaterialDefinitionID ?? '',
    value: materialFromV2(value),
  })),
  configuration('workmaster', 'ISA95WorkMasterDataType', (value) => ({ id: value.ID, value: workMasterFromV2(value) })),
  configuration(
    'workmaster',
    'ISA95WorkMasterExtDataType',
    (value) => ({ id: value.ID, value: workMasterFromV2(value) }),
    'workmaster.ext',
  ),
  configuration('jobacceptance', 'JobAcceptanceConfiguration', (value) => ({
    id: '',
    value: present({ maxDownloadableJobOrders: value.max_downloadable_job_orders }),
  })),
];

/** Everything that an MES may send, by CloudEvent type. */
export const JOB_CALLS: ReadonlyMap<string, JobCallType> = new Map(CALLS.map((entry) => [entry.type, entry]));

export const STATUS_EVENT: JobEventType<'JobOrderStatusEvent'> = {
  type: `${JOB_CONTROL}.ISA95JobOrderStatusEventType.v2`,
  payload: 'JobOrderStatusEvent',
};

export const METADATA_EVENT: JobEventType<'JobsMetadata'> = {
  type: `${MACHINERY_JOBS}.Meta.v1`,
  payload: 'JobsMetadata',
};

export const JOBS_METADATA: Ua<'JobsMetadata'> = {
  modelUri: 'http://opcfoundation.org/UA/Machinery/Jobs/',
  modelVersion: '1.0.1',
  modelDate: '2024-05-01T00:00:00Z',
  supportedCommands: [...JOB_OPERATIONS],
  eventTypes: [...JOB_CALLS.keys(), STATUS_EVENT.type],
};

/** A removal may come without a payload, since a scope has only one `jobacceptance`. */
export function decodeConfiguration(
  type: ConfigurationCallType,
  json: unknown,
  removing: boolean,
): Verdict<JobConfiguration> {
  const entry = type.read(json ?? {});
  if (!entry.ok) return entry;
  const valid = validateConfiguration(entry.value, removing);
  return valid.ok ? entry : valid;
}
