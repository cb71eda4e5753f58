/** To and from the types of Job Control V2. The neutral records have a place for each field, so nothing is lost. */
import type { Verdict } from '../../verdict.ts';
import type { LocalizedText } from '../codec/built-ins.ts';
import type { Ua } from '../codec/data-type.ts';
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
import { stateArray, stateFromV2 } from '../states.ts';
import { present } from './present.ts';

export function orderToV2(order: JobOrder): Ua<'ISA95JobOrderDataType'> {
  return present({
    JobOrderID: order.id,
    Description: order.description?.map(textToV2),
    WorkMasterID: order.workMasters?.map(workMasterToV2),
    StartTime: order.startTime,
    EndTime: order.endTime,
    Priority: order.priority,
    JobOrderParameters: order.parameters?.map(parameterToV2),
    PersonnelRequirements: order.personnel?.map(personnelToV2),
    EquipmentRequirements: order.equipment?.map(equipmentToV2),
    PhysicalAssetRequirements: order.physicalAssets?.map(physicalAssetToV2),
    MaterialRequirements: order.materials?.map(materialToV2),
  });
}

export function orderFromV2(order: Ua<'ISA95JobOrderDataType'>): JobOrder {
  return present({
    id: order.JobOrderID,
    description: order.Description?.map(textFromV2),
    workMasters: order.WorkMasterID?.map(workMasterFromV2),
    startTime: order.StartTime,
    endTime: order.EndTime,
    priority: order.Priority,
    parameters: order.JobOrderParameters?.map(parameterFromV2),
    personnel: order.PersonnelRequirements?.map(personnelFromV2),
    equipment: order.EquipmentRequirements?.map(equipmentFromV2),
    physicalAssets: order.PhysicalAssetRequirements?.map(physicalAssetFromV2),
    materials: order.MaterialRequirements?.map(materialFromV2),
  });
}

export function responseToV2(response: JobResponse): Ua<'ISA95JobResponseDataType'> {
  return present({
    JobResponseID: response.id,
    Description: response.description && textToV2(response.description),
    JobOrderID: response.jobOrderId,
    StartTime: response.startTime,
    EndTime: response.endTime,
    JobState: stateArray(response.state),
    JobResponseData: response.data?.map(parameterToV2),
    PersonnelActuals: response.personnel?.map(personnelToV2),
    EquipmentActuals: response.equipment?.map(equipmentToV2),
    PhysicalAssetActuals: response.physicalAssets?.map(physicalAssetToV2),
    MaterialActuals: response.materials?.map(materialToV2),
  });
}

export function responseFromV2(response: Ua<'ISA95JobResponseDataType'>): Verdict<JobResponse> {
  const state = stateFromV2(response.JobState);
  if (!state.ok) return state;
  const value = present({
    id: response.JobResponseID,
    description: response.Description && textFromV2(response.Description),
    jobOrderId: response.JobOrderID,
    startTime: response.StartTime,
    endTime: response.EndTime,
    state: state.value,
    data: response.JobResponseData?.map(parameterFromV2),
    personnel: response.PersonnelActuals?.map(personnelFromV2),
    equipment: response.EquipmentActuals?.map(equipmentFromV2),
    physicalAssets: response.PhysicalAssetActuals?.map(physicalAssetFromV2),
    materials: response.MaterialActuals?.map(materialFromV2),
  });
  return { ok: true, value };
}

export function workMasterToV2(master: JobWorkMaster): Ua<'ISA95WorkMasterDataType'> {
  return present({
    ID: master.id,
    Description: master.description && textToV2(master.description),
    Parameters: master.parameters?.map(parameterToV2),
  });
}

export function workMasterFromV2(master: Ua<'ISA95WorkMasterExtDataType'>): JobWorkMaster {
  return present({
    id: master.ID,
    description: master.Description && textFromV2(master.Description),
    parameters: master.Parameters?.map(parameterFromV2),
    dataSchema: master.DataSchema,
    data: master.Data,
  });
}

function parameterToV2(parameter: JobParameter): Ua<'ISA95ParameterDataType'> {
  return present({
    ID: parameter.id,
    Value: parameter.value,
    Description: parameter.description?.map(textToV2),
    EngineeringUnits: unitsToV2(parameter.engineeringUnits),
    Subparameters: parameter.subparameters?.map(parameterToV2),
  });
}

function parameterFromV2(parameter: Ua<'ISA95ParameterDataType'>): JobParameter {
  return present({
    id: parameter.ID,
    value: parameter.Value,
    description: parameter.Description?.map(textFromV2),
    engineeringUnits: unitsFromV2(parameter.EngineeringUnits),
    subparameters: parameter.Subparameters?.map(parameterFromV2),
  });
}

function propertyToV2(property: JobProperty): Ua<'ISA95PropertyDataType'> {
  return present({
    ID: property.id,
    Value: property.value,
    Description: property.description?.map(textToV2),
    EngineeringUnits: unitsToV2(property.engineeringUnits),
    Subproperties: property.subproperties?.map(propertyToV2),
  });
}

function propertyFromV2(property: Ua<'ISA95PropertyDataType'>): JobProperty {
  return present({
    id: property.ID,
    value: property.Value,
    description: property.Description?.map(textFromV2),
    engineeringUnits: unitsFromV2(property.EngineeringUnits),
    subproperties: property.Subproperties?.map(propertyFromV2),
  });
}

/** The fields that the three kinds of resource and a material have in common. */
type Usage = Omit<Ua<'ISA95EquipmentDataType'>, 'ID' | 'EquipmentUse'>;

function usageToV2(usage: JobUsage): Usage {
  return {
    Description: usage.description?.map(textToV2),
    Quantity: usage.quantity,
    EngineeringUnits: unitsToV2(usage.engineeringUnits),
    Properties: usage.properties?.map(propertyToV2),
  };
}

function usageFromV2(usage: Usage): JobUsage {
  return {
    description: usage.Description?.map(textFromV2),
    quantity: usage.Quantity,
    engineeringUnits: unitsFromV2(usage.EngineeringUnits),
    properties: usage.Properties?.map(propertyFromV2),
  };
}

function personnelToV2(resource: JobResource): Ua<'ISA95PersonnelDataType'> {
  return present({ ID: resource.id, PersonnelUse: resource.use, ...usageToV2(resource) });
}

export function personnelFromV2(resource: Ua<'ISA95PersonnelDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.PersonnelUse, ...usageFromV2(resource) });
}

function equipmentToV2(resource: JobResource): Ua<'ISA95EquipmentDataType'> {
  return present({ ID: resource.id, EquipmentUse: resource.use, ...usageToV2(resource) });
}

export function equipmentFromV2(resource: Ua<'ISA95EquipmentDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.EquipmentUse, ...usageFromV2(resource) });
}

function physicalAssetToV2(resource: JobResource): Ua<'ISA95PhysicalAssetDataType'> {
  return present({ ID: resource.id, PhysicalAssetUse: resource.use, ...usageToV2(resource) });
}

export function physicalAssetFromV2(resource: Ua<'ISA95PhysicalAssetDataType'>): JobResource {
  return present({ id: resource.ID, use: resource.PhysicalAssetUse, ...usageFromV2(resource) });
}

function materialToV2(material: JobMaterial): Ua<'ISA95MaterialDataType'> {
  return present({
    MaterialClassID: material.materialClassId,
    MaterialDefinitionID: material.materialDefinitionId,
    MaterialLotID: material.materialLotId,
    MaterialSublotID: material.materialSublotId,
    MaterialUse: material.use,
    ...usageToV2(material),
  });
}

export function materialFromV2(material: Ua<'ISA95MaterialDataType'>): JobMaterial {
  return present({
    materialClassId: material.MaterialClassID,
    materialDefinitionId: material.MaterialDefinitionID,
    materialLotId: material.MaterialLotID,
    materialSublotId: material.MaterialSublotID,
    use: material.MaterialUse,
    ...usageFromV2(material),
  });
}

export function textsFromV2(texts: LocalizedText[] = []): JobText[] {
  return texts.map(textFromV2);
}

function textToV2({ locale, text }: JobText): LocalizedText {
  return present({ Locale: locale, Text: text });
}

function textFromV2({ Locale, Text }: LocalizedText): JobText {
  return present({ locale: Locale, text: Text });
}

function unitsToV2(units: JobUnits | undefined): Ua<'EUInformation'> | undefined {
  return (
    units && {
      NamespaceUri: units.namespaceUri,
      UnitId: units.unitId,
      DisplayName: textToV2(units.displayName),
      Description: textToV2(units.description),
    }
  );
}

function unitsFromV2(units: Ua<'EUInformation'> | undefined): JobUnits | undefined {
  return (
    units && {
      namespaceUri: units.NamespaceUri,
      unitId: units.UnitId,
      displayName: textFromV2(units.DisplayName),
      description: textFromV2(units.Description),
    }
  );
}
