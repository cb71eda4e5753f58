<?xml version="1.0" encoding="utf-8"?>
<!-- ISA-95 Job Control 1.0: the namespace, node ids and fields that a V1 client relies on, without the type dictionaries. -->
<UANodeSet xmlns="http://opcfoundation.org/UA/2011/03/UANodeSet.xsd">
  <NamespaceUris>
    <Uri>http://opcfoundation.org/UA/ISA95-JOBCONTROL</Uri>
  </NamespaceUris>
  <Models>
    <Model ModelUri="http://opcfoundation.org/UA/ISA95-JOBCONTROL" Version="1.0.0" PublicationDate="2021-03-31T00:00:00Z">
      <RequiredModel ModelUri="http://opcfoundation.org/UA/" Version="1.04.7" PublicationDate="2020-07-15T00:00:00Z" />
    </Model>
  </Models>
  <Aliases>
    <Alias Alias="Int16">i=4</Alias>
    <Alias Alias="String">i=12</Alias>
    <Alias Alias="DateTime">i=13</Alias>
    <Alias Alias="BaseDataType">i=24</Alias>
    <Alias Alias="HasModellingRule">i=37</Alias>
    <Alias Alias="HasEncoding">i=38</Alias>
    <Alias Alias="HasTypeDefinition">i=40</Alias>
    <Alias Alias="HasSubtype">i=45</Alias>
    <Alias Alias="HasProperty">i=46</Alias>
    <Alias Alias="HasComponent">i=47</Alias>
    <Alias Alias="DecimalString">i=12878</Alias>
    <Alias Alias="Property">ns=1;i=3002</Alias>
    <Alias Alias="Parameter">ns=1;i=3003</Alias>
    <Alias Alias="Equipment">ns=1;i=3005</Alias>
    <Alias Alias="State">ns=1;i=3006</Alias>
    <Alias Alias="WorkMaster">ns=1;i=3007</Alias>
    <Alias Alias="JobOrder">ns=1;i=3008</Alias>
    <Alias Alias="Material">ns=1;i=3010</Alias>
    <Alias Alias="Personnel">ns=1;i=3011</Alias>
    <Alias Alias="PhysicalAsset">ns=1;i=3012</Alias>
  </Aliases>

  <UADataType NodeId="ns=1;i=3004" BrowseName="1:ISA95JobOrderCommandEnum">
    <DisplayName>ISA95JobOrderCommandEnum</DisplayName>
    <References>
      <Reference ReferenceType="HasSubtype" IsForward="false">i=29</Reference>
      <Reference ReferenceType="HasProperty">ns=1;i=6031</Reference>
    </References>
    <Definition Name="1:ISA95JobOrderCommandEnum">
      <Field Name="Undefined" Value="0" />
      <Field Name="Store" Value="1" />
      <Field Name="StoreAndStart" Value="2" />
      <Field Name="Start" Value="3" />
      <Field Name="Update" Value="4" />
      <Field Name="Stop" Value="5" />
      <Field Name="Cancel" Value="6" />
      <Field Name="Clear" Value="7" />
    </Definition>
  </UADataType>
  <UAVariable NodeId="ns=1;i=6031" BrowseName="EnumValues" ParentNodeId="ns=1;i=3004" DataType="i=7594" ValueRank="1">
    <DisplayName>EnumValues</DisplayName>
    <References><Reference ReferenceType="HasTypeDefinition">i=68</Reference></References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>0</Value><DisplayName><Text>Undefined</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>1</Value><DisplayName><Text>Store</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>2</Value><DisplayName><Text>StoreAndStart</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>3</Value><DisplayName><Text>Start</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>4</Value><DisplayName><Text>Update</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>5</Value><DisplayName><Text>Stop</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>6</Value><DisplayName><Text>Cancel</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>7</Value><DisplayName><Text>Clear</Text></DisplayName></EnumValueType></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>

  <UADataType NodeId="ns=1;i=3006" BrowseName="1:ISA95JobOrderStateEnum">
    <DisplayName>ISA95JobOrderStateEnum</DisplayName>
    <References>
      <Reference ReferenceType="HasSubtype" IsForward="false">i=29</Reference>
      <Reference ReferenceType="HasProperty">ns=1;i=6032</Reference>
    </References>
    <Definition Name="1:ISA95JobOrderStateEnum">
      <Field Name="Undefined" Value="0" />
      <Field Name="Waiting" Value="1" />
      <Field Name="Ready" Value="2" />
      <Field Name="Loaded" Value="3" />
      <Field Name="Running" Value="4" />
      <Field Name="Completed" Value="5" />
      <Field Name="Aborted" Value="6" />
      <Field Name="Held" Value="7" />
      <Field Name="Suspended" Value="8" />
      <Field Name="Closed" Value="9" />
      <Field Name="Error" Value="10" />
    </Definition>
  </UADataType>
  <UAVariable NodeId="ns=1;i=6032" BrowseName="EnumValues" ParentNodeId="ns=1;i=3006" DataType="i=7594" ValueRank="1">
    <DisplayName>EnumValues</DisplayName>
    <References><Reference ReferenceType="HasTypeDefinition">i=68</Reference></References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>0</Value><DisplayName><Text>Undefined</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>1</Value><DisplayName><Text>Waiting</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>2</Value><DisplayName><Text>Ready</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>3</Value><DisplayName><Text>Loaded</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>4</Value><DisplayName><Text>Running</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>5</Value><DisplayName><Text>Completed</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>6</Value><DisplayName><Text>Aborted</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>7</Value><DisplayName><Text>Held</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>8</Value><DisplayName><Text>Suspended</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>9</Value><DisplayName><Text>Closed</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>10</Value><DisplayName><Text>Error</Text></DisplayName></EnumValueType></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>

  <UADataType NodeId="ns=1;i=3009" BrowseName="1:ISA95ReturnEnum">
    <DisplayName>ISA95ReturnEnum</DisplayName>
    <References>
      <Reference ReferenceType="HasSubtype" IsForward="false">i=29</Reference>
      <Reference ReferenceType="HasProperty">ns=1;i=6030</Reference>
    </References>
    <Definition Name="1:ISA95ReturnEnum">
      <Field Name="Undefined" Value="0" />
      <Field Name="NoError" Value="1" />
      <Field Name="InvalidJobOrderID" Value="2" />
      <Field Name="UnableToAcceptJobOrder" Value="3" />
      <Field Name="UnableToAcceptJobOrderCommand" Value="4" />
      <Field Name="UnableToReturnJobResponse" Value="5" />
    </Definition>
  </UADataType>
  <UAVariable NodeId="ns=1;i=6030" BrowseName="EnumValues" ParentNodeId="ns=1;i=3009" DataType="i=7594" ValueRank="1">
    <DisplayName>EnumValues</DisplayName>
    <References><Reference ReferenceType="HasTypeDefinition">i=68</Reference></References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>0</Value><DisplayName><Text>Undefined</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>1</Value><DisplayName><Text>NoError</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>2</Value><DisplayName><Text>InvalidJobOrderID</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>3</Value><DisplayName><Text>UnableToAcceptJobOrder</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>4</Value><DisplayName><Text>UnableToAcceptJobOrderCommand</Text></DisplayName></EnumValueType></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=7616</Identifier></TypeId><Body><EnumValueType><Value>5</Value><DisplayName><Text>UnableToReturnJobResponse</Text></DisplayName></EnumValueType></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>

  <UADataType NodeId="ns=1;i=3002" BrowseName="1:ISA95PropertyDataType">
    <DisplayName>ISA95PropertyDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95PropertyDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Value" DataType="BaseDataType" />
      <Field Name="Description" DataType="String" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Subproperties" DataType="Property" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5002" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3002</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5003" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3002</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5004" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3002</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3003" BrowseName="1:ISA95ParameterDataType">
    <DisplayName>ISA95ParameterDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95ParameterDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Value" DataType="BaseDataType" />
      <Field Name="Description" DataType="String" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Subparameters" DataType="Parameter" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5005" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3003</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5006" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3003</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5007" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3003</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3005" BrowseName="1:ISA95EquipmentDataType">
    <DisplayName>ISA95EquipmentDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95EquipmentDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="EquipmentUse" DataType="String" />
      <Field Name="Quantity" DataType="DecimalString" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Properties" DataType="Property" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5008" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3005</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5009" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3005</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5010" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3005</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3007" BrowseName="1:ISA95WorkMasterDataType">
    <DisplayName>ISA95WorkMasterDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95WorkMasterDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="Parameters" DataType="Parameter" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5011" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3007</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5012" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3007</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5013" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3007</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3010" BrowseName="1:ISA95MaterialDataType">
    <DisplayName>ISA95MaterialDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95MaterialDataType">
      <Field Name="MaterialClassID" DataType="String" />
      <Field Name="MaterialDefinitionID" DataType="String" />
      <Field Name="MaterialLotID" DataType="String" />
      <Field Name="MaterialSublotID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="MaterialUse" DataType="String" />
      <Field Name="Quantity" DataType="DecimalString" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Properties" DataType="Property" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5017" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3010</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5018" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3010</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5019" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3010</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3011" BrowseName="1:ISA95PersonnelDataType">
    <DisplayName>ISA95PersonnelDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95PersonnelDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="PersonnelUse" DataType="String" />
      <Field Name="Quantity" DataType="DecimalString" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Properties" DataType="Property" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5020" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3011</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5021" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3011</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5022" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3011</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3012" BrowseName="1:ISA95PhysicalAssetDataType">
    <DisplayName>ISA95PhysicalAssetDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95PhysicalAssetDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="PhysicalAssetUse" DataType="String" />
      <Field Name="Quantity" DataType="DecimalString" />
      <Field Name="UoM" DataType="String" />
      <Field Name="Properties" DataType="Property" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5023" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3012</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5024" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3012</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5025" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3012</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3008" BrowseName="1:ISA95JobOrderDataType">
    <DisplayName>ISA95JobOrderDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95JobOrderDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="WorkMasterID" DataType="WorkMaster" ValueRank="1" ArrayDimensions="0" />
      <Field Name="StartTime" DataType="DateTime" />
      <Field Name="EndTime" DataType="DateTime" />
      <Field Name="Priority" DataType="Int16" />
      <Field Name="JobOrderParameters" DataType="Parameter" ValueRank="1" ArrayDimensions="0" />
      <Field Name="PersonnelRequirements" DataType="Personnel" ValueRank="1" ArrayDimensions="0" />
      <Field Name="EquipmentRequirements" DataType="Equipment" ValueRank="1" ArrayDimensions="0" />
      <Field Name="PhysicalAssetRequirements" DataType="PhysicalAsset" ValueRank="1" ArrayDimensions="0" />
      <Field Name="MaterialRequirements" DataType="Material" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5014" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3008</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5015" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3008</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5016" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3008</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3013" BrowseName="1:ISA95JobResponseDataType">
    <DisplayName>ISA95JobResponseDataType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:ISA95JobResponseDataType">
      <Field Name="ID" DataType="String" />
      <Field Name="Description" DataType="String" />
      <Field Name="JobOrderID" DataType="String" />
      <Field Name="StartTime" DataType="DateTime" />
      <Field Name="EndTime" DataType="DateTime" />
      <Field Name="JobState" DataType="State" />
      <Field Name="JobResponseData" DataType="Parameter" ValueRank="1" ArrayDimensions="0" />
      <Field Name="PersonnelActuals" DataType="Personnel" ValueRank="1" ArrayDimensions="0" />
      <Field Name="EquipmentActuals" DataType="Equipment" ValueRank="1" ArrayDimensions="0" />
      <Field Name="PhysicalAssetActuals" DataType="PhysicalAsset" ValueRank="1" ArrayDimensions="0" />
      <Field Name="MaterialActuals" DataType="Material" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5026" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3013</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5027" BrowseName="Default XML"><DisplayName>Default XML</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3013</Reference></References></UAObject>
  <UAObject NodeId="ns=1;i=5028" BrowseName="Default JSON"><DisplayName>Default JSON</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3013</Reference></References></UAObject>

  <UAObjectType NodeId="ns=1;i=1002" BrowseName="1:ISA95JobOrderReceiverObjectType">
    <DisplayName>ISA95JobOrderReceiverObjectType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=58</Reference></References>
  </UAObjectType>
  <UAVariable NodeId="ns=1;i=6033" BrowseName="1:JobOrderList" ParentNodeId="ns=1;i=1002" DataType="JobOrder" ValueRank="1">
    <DisplayName>JobOrderList</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6034" BrowseName="1:WorkMaster" ParentNodeId="ns=1;i=1002" DataType="WorkMaster" ValueRank="1">
    <DisplayName>WorkMaster</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6035" BrowseName="1:MaterialClassID" ParentNodeId="ns=1;i=1002" DataType="String" ValueRank="1">
    <DisplayName>MaterialClassID</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6036" BrowseName="1:MaterialDefinitionID" ParentNodeId="ns=1;i=1002" DataType="String" ValueRank="1">
    <DisplayName>MaterialDefinitionID</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6037" BrowseName="1:EquipmentID" ParentNodeId="ns=1;i=1002" DataType="String" ValueRank="1">
    <DisplayName>EquipmentID</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6038" BrowseName="1:PhysicalAssetID" ParentNodeId="ns=1;i=1002" DataType="String" ValueRank="1">
    <DisplayName>PhysicalAssetID</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6039" BrowseName="1:PersonnelID" ParentNodeId="ns=1;i=1002" DataType="String" ValueRank="1">
    <DisplayName>PersonnelID</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=63</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAVariable>
  <UAMethod NodeId="ns=1;i=7001" BrowseName="1:ReceiveJobOrder" ParentNodeId="ns=1;i=1002">
    <DisplayName>ReceiveJobOrder</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1002</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAMethod>
  <UAVariable NodeId="ns=1;i=6040" BrowseName="InputArguments" ParentNodeId="ns=1;i=7001" DataType="i=296" ValueRank="1">
    <DisplayName>InputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7001</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobOrderCommand</Name><DataType><Identifier>ns=1;i=3004</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobOrder</Name><DataType><Identifier>ns=1;i=3008</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6041" BrowseName="OutputArguments" ParentNodeId="ns=1;i=7001" DataType="i=296" ValueRank="1">
    <DisplayName>OutputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7001</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>ReturnStatus</Name><DataType><Identifier>i=9</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>

  <UAObjectType NodeId="ns=1;i=1003" BrowseName="1:ISA95JobResponseProviderObjectType">
    <DisplayName>ISA95JobResponseProviderObjectType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=58</Reference></References>
  </UAObjectType>
  <UAMethod NodeId="ns=1;i=7002" BrowseName="1:RequestJobResponse" ParentNodeId="ns=1;i=1003">
    <DisplayName>RequestJobResponse</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1003</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAMethod>
  <UAVariable NodeId="ns=1;i=6042" BrowseName="InputArguments" ParentNodeId="ns=1;i=7002" DataType="i=296" ValueRank="1">
    <DisplayName>InputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobOrderID</Name><DataType><Identifier>i=12</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobOrderState</Name><DataType><Identifier>ns=1;i=3006</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6043" BrowseName="OutputArguments" ParentNodeId="ns=1;i=7002" DataType="i=296" ValueRank="1">
    <DisplayName>OutputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7002</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobResponse</Name><DataType><Identifier>ns=1;i=3013</Identifier></DataType><ValueRank>1</ValueRank></Argument></Body></ExtensionObject>
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>ReturnStatus</Name><DataType><Identifier>i=9</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>

  <UAObjectType NodeId="ns=1;i=1004" BrowseName="1:ISA95JobResponseReceiverObjectType">
    <DisplayName>ISA95JobResponseReceiverObjectType</DisplayName>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=58</Reference></References>
  </UAObjectType>
  <UAMethod NodeId="ns=1;i=7003" BrowseName="1:ReceiveJobResponse" ParentNodeId="ns=1;i=1004">
    <DisplayName>ReceiveJobResponse</DisplayName>
    <References>
      <Reference ReferenceType="HasComponent" IsForward="false">ns=1;i=1004</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
  </UAMethod>
  <UAVariable NodeId="ns=1;i=6044" BrowseName="InputArguments" ParentNodeId="ns=1;i=7003" DataType="i=296" ValueRank="1">
    <DisplayName>InputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7003</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>JobResponse</Name><DataType><Identifier>ns=1;i=3013</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>
  <UAVariable NodeId="ns=1;i=6045" BrowseName="OutputArguments" ParentNodeId="ns=1;i=7003" DataType="i=296" ValueRank="1">
    <DisplayName>OutputArguments</DisplayName>
    <References>
      <Reference ReferenceType="HasProperty" IsForward="false">ns=1;i=7003</Reference>
      <Reference ReferenceType="HasTypeDefinition">i=68</Reference>
      <Reference ReferenceType="HasModellingRule">i=78</Reference>
    </References>
    <Value>
      <ListOfExtensionObject xmlns="http://opcfoundation.org/UA/2008/02/Types.xsd">
        <ExtensionObject><TypeId><Identifier>i=297</Identifier></TypeId><Body><Argument><Name>ReturnStatus</Name><DataType><Identifier>i=9</Identifier></DataType><ValueRank>-1</ValueRank></Argument></Body></ExtensionObject>
      </ListOfExtensionObject>
    </Value>
  </UAVariable>
</UANodeSet>
