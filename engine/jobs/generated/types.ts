// Generated from the NodeSets by `npm run generate`.
import type { BuiltIns } from '../codec/built-ins.ts';

export interface UaTypes {
  RelativePathElement: {
    ReferenceTypeId: BuiltIns['NodeId'];
    IsInverse: BuiltIns['Boolean'];
    IncludeSubtypes: BuiltIns['Boolean'];
    TargetName: BuiltIns['QualifiedName'];
  };
  RelativePath: {
    Elements: UaTypes['RelativePathElement'][];
  };
  Range: {
    Low: BuiltIns['Double'];
    High: BuiltIns['Double'];
  };
  EUInformation: {
    NamespaceUri: BuiltIns['String'];
    UnitId: BuiltIns['Int32'];
    DisplayName: BuiltIns['LocalizedText'];
    Description: BuiltIns['LocalizedText'];
  };
  ISA95EquipmentDataType: {
    ID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'][];
    EquipmentUse?: BuiltIns['String'];
    Quantity?: BuiltIns['String'];
    EngineeringUnits?: UaTypes['EUInformation'];
    Properties?: UaTypes['ISA95PropertyDataType'][];
  };
  ISA95JobOrderAndStateDataType: {
    JobOrder: UaTypes['ISA95JobOrderDataType'];
    State: UaTypes['ISA95StateDataType'][];
  };
  ISA95JobOrderDataType: {
    JobOrderID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'][];
    WorkMasterID?: UaTypes['ISA95WorkMasterDataType'][];
    StartTime?: BuiltIns['DateTime'];
    EndTime?: BuiltIns['DateTime'];
    Priority?: BuiltIns['Int16'];
    JobOrderParameters?: UaTypes['ISA95ParameterDataType'][];
    PersonnelRequirements?: UaTypes['ISA95PersonnelDataType'][];
    EquipmentRequirements?: UaTypes['ISA95EquipmentDataType'][];
    PhysicalAssetRequirements?: UaTypes['ISA95PhysicalAssetDataType'][];
    MaterialRequirements?: UaTypes['ISA95MaterialDataType'][];
  };
  ISA95JobResponseDataType: {
    JobResponseID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'];
    JobOrderID: BuiltIns['String'];
    StartTime?: BuiltIns['DateTime'];
    EndTime?: BuiltIns['DateTime'];
    JobState: UaTypes['ISA95StateDataType'][];
    JobResponseData?: UaTypes['ISA95ParameterDataType'][];
    PersonnelActuals?: UaTypes['ISA95PersonnelDataType'][];
    EquipmentActuals?: UaTypes['ISA95EquipmentDataType'][];
    PhysicalAssetActuals?: UaTypes['ISA95PhysicalAssetDataType'][];
    MaterialActuals?: UaTypes['ISA95MaterialDataType'][];
  };
  ISA95MaterialDataType: {
    MaterialClassID?: BuiltIns['String'];
    MaterialDefinitionID?: BuiltIns['String'];
    MaterialLotID?: BuiltIns['String'];
    MaterialSublotID?: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'][];
    MaterialUse?: BuiltIns['String'];
    Quantity?: BuiltIns['String'];
    EngineeringUnits?: UaTypes['EUInformation'];
    Properties?: UaTypes['ISA95PropertyDataType'][];
  };
  ISA95ParameterDataType: {
    ID: BuiltIns['String'];
    Value: BuiltIns['Variant'];
    Description?: BuiltIns['LocalizedText'][];
    EngineeringUnits?: UaTypes['EUInformation'];
    Subparameters?: UaTypes['ISA95ParameterDataType'][];
  };
  ISA95PersonnelDataType: {
    ID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'][];
    PersonnelUse?: BuiltIns['String'];
    Quantity?: BuiltIns['String'];
    EngineeringUnits?: UaTypes['EUInformation'];
    Properties?: UaTypes['ISA95PropertyDataType'][];
  };
  ISA95PhysicalAssetDataType: {
    ID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'][];
    PhysicalAssetUse?: BuiltIns['String'];
    Quantity?: BuiltIns['String'];
    EngineeringUnits?: UaTypes['EUInformation'];
    Properties?: UaTypes['ISA95PropertyDataType'][];
  };
  ISA95PropertyDataType: {
    ID: BuiltIns['String'];
    Value: BuiltIns['Variant'];
    Description?: BuiltIns['LocalizedText'][];
    EngineeringUnits?: UaTypes['EUInformation'];
    Subproperties?: UaTypes['ISA95PropertyDataType'][];
  };
  ISA95StateDataType: {
    BrowsePath: UaTypes['RelativePath'];
    StateText: BuiltIns['LocalizedText'];
    StateNumber: BuiltIns['UInt32'];
  };
  ISA95WorkMasterDataType: {
    ID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'];
    Parameters?: UaTypes['ISA95ParameterDataType'][];
  };
  'V1.ISA95JobOrderCommandEnum':
    | 'Undefined_0'
    | 'Store_1'
    | 'StoreAndStart_2'
    | 'Start_3'
    | 'Update_4'
    | 'Stop_5'
    | 'Cancel_6'
    | 'Clear_7';
  'V1.ISA95JobOrderStateEnum':
    | 'Undefined_0'
    | 'Waiting_1'
    | 'Ready_2'
    | 'Loaded_3'
    | 'Running_4'
    | 'Completed_5'
    | 'Aborted_6'
    | 'Held_7'
    | 'Suspended_8'
    | 'Closed_9'
    | 'Error_10';
  'V1.ISA95ReturnEnum':
    | 'Undefined_0'
    | 'NoError_1'
    | 'InvalidJobOrderID_2'
    | 'UnableToAcceptJobOrder_3'
    | 'UnableToAcceptJobOrderCommand_4'
    | 'UnableToReturnJobResponse_5';
  'V1.ISA95PropertyDataType': {
    ID: BuiltIns['String'];
    Value: BuiltIns['Variant'];
    Description: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Subproperties: UaTypes['V1.ISA95PropertyDataType'][];
  };
  'V1.ISA95ParameterDataType': {
    ID: BuiltIns['String'];
    Value: BuiltIns['Variant'];
    Description: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Subparameters: UaTypes['V1.ISA95ParameterDataType'][];
  };
  'V1.ISA95EquipmentDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    EquipmentUse: BuiltIns['String'];
    Quantity: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Properties: UaTypes['V1.ISA95PropertyDataType'][];
  };
  'V1.ISA95WorkMasterDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    Parameters: UaTypes['V1.ISA95ParameterDataType'][];
  };
  'V1.ISA95MaterialDataType': {
    MaterialClassID: BuiltIns['String'];
    MaterialDefinitionID: BuiltIns['String'];
    MaterialLotID: BuiltIns['String'];
    MaterialSublotID: BuiltIns['String'];
    Description: BuiltIns['String'];
    MaterialUse: BuiltIns['String'];
    Quantity: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Properties: UaTypes['V1.ISA95PropertyDataType'][];
  };
  'V1.ISA95PersonnelDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    PersonnelUse: BuiltIns['String'];
    Quantity: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Properties: UaTypes['V1.ISA95PropertyDataType'][];
  };
  'V1.ISA95PhysicalAssetDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    PhysicalAssetUse: BuiltIns['String'];
    Quantity: BuiltIns['String'];
    UoM: BuiltIns['String'];
    Properties: UaTypes['V1.ISA95PropertyDataType'][];
  };
  'V1.ISA95JobOrderDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    WorkMasterID: UaTypes['V1.ISA95WorkMasterDataType'][];
    StartTime: BuiltIns['DateTime'];
    EndTime: BuiltIns['DateTime'];
    Priority: BuiltIns['Int16'];
    JobOrderParameters: UaTypes['V1.ISA95ParameterDataType'][];
    PersonnelRequirements: UaTypes['V1.ISA95PersonnelDataType'][];
    EquipmentRequirements: UaTypes['V1.ISA95EquipmentDataType'][];
    PhysicalAssetRequirements: UaTypes['V1.ISA95PhysicalAssetDataType'][];
    MaterialRequirements: UaTypes['V1.ISA95MaterialDataType'][];
  };
  'V1.ISA95JobResponseDataType': {
    ID: BuiltIns['String'];
    Description: BuiltIns['String'];
    JobOrderID: BuiltIns['String'];
    StartTime: BuiltIns['DateTime'];
    EndTime: BuiltIns['DateTime'];
    JobState: UaTypes['V1.ISA95JobOrderStateEnum'];
    JobResponseData: UaTypes['V1.ISA95ParameterDataType'][];
    PersonnelActuals: UaTypes['V1.ISA95PersonnelDataType'][];
    EquipmentActuals: UaTypes['V1.ISA95EquipmentDataType'][];
    PhysicalAssetActuals: UaTypes['V1.ISA95PhysicalAssetDataType'][];
    MaterialActuals: UaTypes['V1.ISA95MaterialDataType'][];
  };
  ISA95WorkMasterExtDataType: {
    ID: BuiltIns['String'];
    Description?: BuiltIns['LocalizedText'];
    Parameters?: UaTypes['ISA95ParameterDataType'][];
    DataSchema?: BuiltIns['String'];
    Data?: BuiltIns['String'];
  };
  JobOrderCall: {
    JobOrder: UaTypes['ISA95JobOrderDataType'];
    Comment?: BuiltIns['LocalizedText'][];
  };
  JobOrderIdCall: {
    JobOrderID: BuiltIns['String'];
    Comment?: BuiltIns['LocalizedText'][];
  };
  MethodResponse: {
    ReturnStatus: BuiltIns['UInt64'];
  };
  JobResponseByIdCall: {
    JobOrderID: BuiltIns['String'];
  };
  JobResponseByIdResponse: {
    JobResponse?: UaTypes['ISA95JobResponseDataType'];
    ReturnStatus: BuiltIns['UInt64'];
  };
  JobResponseByStateCall: {
    JobOrderState: UaTypes['ISA95StateDataType'][];
  };
  JobResponseByStateResponse: {
    JobResponses: UaTypes['ISA95JobResponseDataType'][];
    ReturnStatus: BuiltIns['UInt64'];
  };
  JobOrderStatusEvent: {
    JobOrder: UaTypes['ISA95JobOrderDataType'];
    JobResponse: UaTypes['ISA95JobResponseDataType'];
    JobState: UaTypes['ISA95StateDataType'][];
  };
  JobOrderStateIndexEntryDataType: {
    JobOrderID: BuiltIns['String'];
    State: UaTypes['ISA95StateDataType'][];
    HasResult: BuiltIns['Boolean'];
  };
  JobOrderStateIndexDataType: {
    Sequence: BuiltIns['Int64'];
    Scope: BuiltIns['String'];
    PublishedAt: BuiltIns['DateTime'];
    Jobs: UaTypes['JobOrderStateIndexEntryDataType'][];
  };
  JobAcceptanceConfiguration: {
    max_downloadable_job_orders?: BuiltIns['UInt32'];
  };
  JobsMetadata: {
    modelUri: BuiltIns['String'];
    modelVersion: BuiltIns['String'];
    modelDate: BuiltIns['String'];
    supportedCommands: BuiltIns['String'][];
    eventTypes: BuiltIns['String'][];
  };
}
