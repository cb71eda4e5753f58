<?xml version="1.0" encoding="utf-8"?>
<!-- The Work Master extension, and the payloads of the Job Control CloudEvents and state topics. -->
<UANodeSet xmlns="http://opcfoundation.org/UA/2011/03/UANodeSet.xsd">
  <NamespaceUris>
    <Uri>urn:phaseline:jobs</Uri>
    <Uri>http://opcfoundation.org/UA/ISA95-JOBCONTROL_V2/</Uri>
  </NamespaceUris>
  <Models>
    <Model ModelUri="urn:phaseline:jobs" Version="1.0.0" PublicationDate="2026-12-25T00:00:00Z">
      <RequiredModel ModelUri="http://opcfoundation.org/UA/" Version="1.04.7" PublicationDate="2020-07-15T00:00:00Z" />
      <RequiredModel ModelUri="http://opcfoundation.org/UA/ISA95-JOBCONTROL_V2/" Version="2.0.0" PublicationDate="2024-01-31T00:00:00Z" />
    </Model>
  </Models>
  <Aliases>
    <Alias Alias="Boolean">i=1</Alias>
    <Alias Alias="UInt32">i=7</Alias>
    <Alias Alias="Int64">i=8</Alias>
    <Alias Alias="UInt64">i=9</Alias>
    <Alias Alias="String">i=12</Alias>
    <Alias Alias="DateTime">i=13</Alias>
    <Alias Alias="LocalizedText">i=21</Alias>
    <Alias Alias="HasEncoding">i=38</Alias>
    <Alias Alias="HasTypeDefinition">i=40</Alias>
    <Alias Alias="HasSubtype">i=45</Alias>
    <Alias Alias="IndexEntry">ns=1;i=3010</Alias>
    <Alias Alias="State">ns=2;i=3006</Alias>
    <Alias Alias="WorkMaster">ns=2;i=3007</Alias>
    <Alias Alias="JobOrder">ns=2;i=3008</Alias>
    <Alias Alias="JobResponse">ns=2;i=3013</Alias>
  </Aliases>

  <UADataType NodeId="ns=1;i=3001" BrowseName="1:ISA95WorkMasterExtDataType">
    <DisplayName>ISA95WorkMasterExtDataType</DisplayName>
    <Description>A Work Master that carries its own content in Data, in the format that DataSchema names.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">ns=2;i=3007</Reference></References>
    <Definition Name="1:ISA95WorkMasterExtDataType">
      <Field Name="DataSchema" DataType="String" IsOptional="true" />
      <Field Name="Data" DataType="String" IsOptional="true" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5001" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3001</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3002" BrowseName="1:JobOrderCall">
    <DisplayName>JobOrderCall</DisplayName>
    <Description>Store, StoreAndStart or Update.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobOrderCall">
      <Field Name="JobOrder" DataType="JobOrder" />
      <Field Name="Comment" DataType="LocalizedText" ValueRank="1" ArrayDimensions="0" IsOptional="true" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5002" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3002</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3003" BrowseName="1:JobOrderIdCall">
    <DisplayName>JobOrderIdCall</DisplayName>
    <Description>A command to an order that is stored.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobOrderIdCall">
      <Field Name="JobOrderID" DataType="String" />
      <Field Name="Comment" DataType="LocalizedText" ValueRank="1" ArrayDimensions="0" IsOptional="true" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5003" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3003</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3004" BrowseName="1:MethodResponse">
    <DisplayName>MethodResponse</DisplayName>
    <Description>The answer to a command.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:MethodResponse">
      <Field Name="ReturnStatus" DataType="UInt64" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5004" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3004</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3005" BrowseName="1:JobResponseByIdCall">
    <DisplayName>JobResponseByIdCall</DisplayName>
    <Description>Asks for the response of one order.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobResponseByIdCall">
      <Field Name="JobOrderID" DataType="String" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5005" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3005</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3006" BrowseName="1:JobResponseByIdResponse">
    <DisplayName>JobResponseByIdResponse</DisplayName>
    <Description>The response of one order, unless the query is refused.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobResponseByIdResponse">
      <Field Name="JobResponse" DataType="JobResponse" IsOptional="true" />
      <Field Name="ReturnStatus" DataType="UInt64" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5006" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3006</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3007" BrowseName="1:JobResponseByStateCall">
    <DisplayName>JobResponseByStateCall</DisplayName>
    <Description>Asks for the responses of the orders in a state.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobResponseByStateCall">
      <Field Name="JobOrderState" DataType="State" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5007" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3007</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3008" BrowseName="1:JobResponseByStateResponse">
    <DisplayName>JobResponseByStateResponse</DisplayName>
    <Description>The responses of the orders in a state.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobResponseByStateResponse">
      <Field Name="JobResponses" DataType="JobResponse" ValueRank="1" ArrayDimensions="0" />
      <Field Name="ReturnStatus" DataType="UInt64" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5008" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3008</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3009" BrowseName="1:JobOrderStatusEvent">
    <DisplayName>JobOrderStatusEvent</DisplayName>
    <Description>An order after a transition.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobOrderStatusEvent">
      <Field Name="JobOrder" DataType="JobOrder" />
      <Field Name="JobResponse" DataType="JobResponse" />
      <Field Name="JobState" DataType="State" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5009" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3009</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3010" BrowseName="1:JobOrderStateIndexEntryDataType">
    <DisplayName>JobOrderStateIndexEntryDataType</DisplayName>
    <Description>One order in the state index.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobOrderStateIndexEntryDataType">
      <Field Name="JobOrderID" DataType="String" />
      <Field Name="State" DataType="State" ValueRank="1" ArrayDimensions="0" />
      <Field Name="HasResult" DataType="Boolean" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5010" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3010</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3011" BrowseName="1:JobOrderStateIndexDataType">
    <DisplayName>JobOrderStateIndexDataType</DisplayName>
    <Description>The state of every order of a scope.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobOrderStateIndexDataType">
      <Field Name="Sequence" DataType="Int64" />
      <Field Name="Scope" DataType="String" />
      <Field Name="PublishedAt" DataType="DateTime" />
      <Field Name="Jobs" DataType="IndexEntry" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5011" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3011</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3012" BrowseName="1:JobAcceptanceConfiguration">
    <DisplayName>JobAcceptanceConfiguration</DisplayName>
    <Description>How many orders a scope holds at most.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobAcceptanceConfiguration">
      <Field Name="max_downloadable_job_orders" DataType="UInt32" IsOptional="true" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5012" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3012</Reference></References></UAObject>

  <UADataType NodeId="ns=1;i=3013" BrowseName="1:JobsMetadata">
    <DisplayName>JobsMetadata</DisplayName>
    <Description>What the processor speaks.</Description>
    <References><Reference ReferenceType="HasSubtype" IsForward="false">i=22</Reference></References>
    <Definition Name="1:JobsMetadata">
      <Field Name="modelUri" DataType="String" />
      <Field Name="modelVersion" DataType="String" />
      <Field Name="modelDate" DataType="String" />
      <Field Name="supportedCommands" DataType="String" ValueRank="1" ArrayDimensions="0" />
      <Field Name="eventTypes" DataType="String" ValueRank="1" ArrayDimensions="0" />
    </Definition>
  </UADataType>
  <UAObject NodeId="ns=1;i=5013" BrowseName="Default Binary"><DisplayName>Default Binary</DisplayName><References><Reference ReferenceType="HasTypeDefinition">i=76</Reference><Reference ReferenceType="HasEncoding" IsForward="false">ns=1;i=3013</Reference></References></UAObject>
</UANodeSet>
