/**
 * To and from the types of Job Control V1. V1 has no optional fields: `""`, `[]`, 0 and the null time stand for what is
 * not set. It has one text where V2 has a list of translations, and only the name of a unit.
 */
import type { Verdict } from '../../verdict.ts';
import type { Ua } from '../codec/data-type.ts';
import { NULL_TIME } from '../codec/date-time.ts';
import type {
  JobMaterial,
  JobOrder,
  JobParameter,
  JobProperty,
  JobResource,
  JobResponse,
  JobText,
  JobUnits,
  JobUsage,
  JobWorkMaster,
} from '../records.ts';
import { stateFromV1, stateToV1 } from '../states.ts';
import { unitsNamed } from '../values.ts';
import { present } from './present.ts';

const filled = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
const timeOf = (time: string): string | undefined => (time === NULL_TIME ? undefined : time);
const textsOf = (text: string): JobText[] | undefined => (text === '' ? undefined : [{ text }]);
const unitsOf = (name: string): JobUnits | undefined => (name === '' ? undefined : unitsNamed(name));
const nameOf = (units: JobUnits | undefined): string => units?.displayName.text ?? '';

export function orderToV1(order: JobOrder): Ua<'V1.ISA95JobOrderDataType'> {
  return {
    ID: order.id,
    Description: order.description?.[0]?.text ?? '',
    WorkMasterID: order.workMasters?.map(workMasterToV1) ?? [],
    StartTime: order.startTime ?? NULL_TIME,
    EndTime: order.endTime ?? NULL_TIME,
    Priority: order.priority ?? 0,
    JobOrderParameters: order.parameters?.map(parameterToV1) ?? [],
    PersonnelRequirements: order.personnel?.map(personnelToV1) ?? [],
    EquipmentRequirements: order.equipment?.map(equipmentToV1) ?? [],
    PhysicalAssetRequirements: order.physicalAssets?.map(physicalAssetToV1) ?? [],
    MaterialRequirements: order.materials?.map(materialToV1) ?? [],
  };
}

export function orderFromV1(order: Ua<'V1.ISA95JobOrderDataType'>): JobOrder {
  return present({
    id: order.ID,
    description: textsOf(order.Description),
    workMasters: filled(order.WorkMasterID)?.map(workMasterFromV1),
    startTime: timeOf(order.StartTime),
    endTime: timeOf(order.EndTime),
    priority: order.Priority || undefined,
    parameters: filled(order.JobOrderParameters)?.map(parameterFromV1),
    personnel: filled(order.PersonnelRequirements)?.map(personnelFromV1),
    equipment: filled(order.EquipmentRequirements)?.map(equipmentFromV1),
    physicalAssets: filled(order.PhysicalAssetRequirements)?.map(physicalAssetFromV1),
    materials: filled(order.MaterialRequirements)?.map(materialFromV1),
  });
}

export function responseToV1(response: JobResponse): Ua<'V1.ISA95JobResponseDataType'> {
  return {
    ID: response.id,
    Description: response.description?.text ?? '',
    JobOrderID: response.jobOrderId,
    StartTime: response.startTime ?? NULL_TIME,
    EndTime: response.endTime ?? NULL_TIME,
    JobState: stateToV1(response.state),
    JobResponseData: response.data?.map(parameterToV1) ?? [],
    PersonnelActuals: response.personnel?.map(personnelToV1) ?? [],
    EquipmentActuals: response.equipment?.map(equipmentToV1) ?? [],
    PhysicalAssetActuals: response.physicalAssets?.map(physicalAssetToV1) ?? [],
    MaterialActuals: response.materials?.map(materialToV1) ?? [],
  };
}

export function responseFromV1(response: Ua<'V1.ISA95JobResponseDataType'>): Verdict<JobResponse> {
  const state = stateFromV1(response.JobState);
  if (!state.ok) return state;
  const value = present({
    id: response.ID,
    description: textsOf(response.Description)?.[0],
    jobOrderId: response.JobOrderID,
    startTime: timeOf(response.StartTime),
    endTime: timeOf(response.EndTime),
    state: state.value,
    data: filled(response.JobResponseData)?.map(parameterFromV1),
    personnel: filled(response.PersonnelActuals)?.map(personnelFromV1),
    equipment: filled(response.EquipmentActuals)?.map(equipmentFromV1),
    physicalAssets: filled(response.PhysicalAssetActuals)?.map(physicalAssetFromV1),
    materials: filled(response.MaterialActuals)?.map(materialFromV1),
  });
  return { ok: true, value };
}

export function workMasterToV1(master: JobWorkMaster): Ua<'V1.ISA95WorkMasterDataType'> {
  return {
    ID: master.id,
    Description: master.description?.text ?? '',
    Parameters: master.parameters?.map(parameterToV1) ?? [],
  };
}

function workMasterFromV1(master: Ua<'V1.ISA95WorkMasterDataType'>): JobWorkMaster {
  return present({
    id: master.ID,
    description: textsOf(master.Description)?.[0],
    parameters: filled(master.Parameters)?.map(parameterFromV1),
  });
}

function parameterToV1(parameter: JobParameter): Ua<'V1.ISA95ParameterDataType'> {
  return {
    ID: parameter.id,
    Value: parameter.value,
    Description: parameter.description?.[0]?.text ?? '',
    UoM: nameOf(parameter.engineeringUnits),
    Subparameters: parameter.subparameters?.map(parameterToV1) ?? [],
  };
}

function parameterFromV1(parameter: Ua<'V1.ISA95ParameterDataType'>): JobParameter {
  return present({
    id: parameter.ID,
    value: parameter.Value,
    description: textsOf(parameter.Description),
    engineeringUnits: unitsOf(parameter.UoM),
    subparameters: filled(parameter.Subparameters)?.map(parameterFromV1),
  });
}

function propertyToV1(property: JobProperty): Ua<'V1.ISA95PropertyDataType'> {
  return {
    ID: property.id,
    Value: property.value,
    Description: property.description?.[0]?.text ?? '',
    UoM: nameOf(property.engineeringUnits),
    Subproperties: property.subproperties?.map(propertyToV1) ?? [],
  };
}

function propertyFromV1(property: Ua<'V1.ISA95PropertyDataType'>): JobProperty {
  return present({
    id: property.ID,
    value: property.Value,
    description: textsOf(property.Description),
    engineeringUnits: unitsOf(property.UoM),
    subproperties: filled(property.Subproperties)?.map(propertyFromV1),
  });
}

/** The fields that the three kinds of resource and a material have in common. */
type Usage = Omit<Ua<'V1.ISA95EquipmentDataType'>, 'ID' | 'EquipmentUse'>;

function usageToV1(usage: JobUsage): Usage {
  return {
    Description: usage.description?.[0]?.text ?? '',
    Quantity: usage.quantity ?? '',
    UoM: nameOf(usage.engineeringUnits),
    Properties: usage.properties?.map(propertyToV1) ?? [],
  };
}

function usageFromV1(usage: Usage): JobUsage {
  return {
    description: textsOf(usage.Description),
    quantity: usage.Quantity || undefined,
    engineeringUnits: unitsOf(usage.UoM),
    properties: filled(usage.Properties)?.map(propertyFromV1),
  };
}

function personnelToV1(resource: JobResource): Ua<'V1.ISA95PersonnelDataType'> {
  return { ID: resource.id, PersonnelUse: resource.use ?? '', ...usageToV1(resource) };
}

function personnelFromV1(resource: Ua<'V1.ISA95PersonnelDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.PersonnelUse || undefined, ...usageFromV1(resource) });
}

function equipmentToV1(resource: JobResource): Ua<'V1.ISA95EquipmentDataType'> {
  return { ID: resource.id, EquipmentUse: resource.use ?? '', ...usageToV1(resource) };
}

function equipmentFromV1(resource: Ua<'V1.ISA95EquipmentDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.EquipmentUse || undefined, ...usageFromV1(resource) });
}

function physicalAssetToV1(resource: JobResource): Ua<'V1.ISA95PhysicalAssetDataType'> {
  return { ID: resource.id, PhysicalAssetUse: resource.use ?? '', ...usageToV1(resource) };
}

function physicalAssetFromV1(resource: Ua<'V1.ISA95PhysicalAssetDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.PhysicalAssetUse || undefined, ...usageFromV1(resource) });
}

function materialToV1(material: JobMaterial): Ua<'V1.ISA95MaterialDataType'> {
  return {
    MaterialClassID: material.materialClassId ?? '',
    MaterialDefinitionID: material.materialDefinitionId ?? '',
    MaterialLotID: material.materialLotId ?? '',
    MaterialSublotID: material.materialSublotId ?? '',
    MaterialUse: material.use ?? '',
    ...usageToV1(material),
  };
}

function materialFromV1(material: Ua<'V1.ISA95MaterialDataType'>): JobMaterial {
  return present({
    materialClassId: material.MaterialClassID || undefined,
    materialDefinitionId: material.MaterialDefinitionID || undefined,
    materialLotId: material.MaterialLotID || undefined,
    materialSublotId: material.MaterialSublotID || undefined,
    use: material.MaterialUse || undefined,
    ...usageFromV1(material),
  });
}
