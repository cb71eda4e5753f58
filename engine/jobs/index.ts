/** ISA-95 Job Control without any I/O: the neutral records, the state machine, and the forms that they take on a wire. */
export * from './cloud-events.ts';
export { BUILT_IN_TYPES, type LocalizedText } from './codec/built-ins.ts';
export { decode, encode } from './codec/codec.ts';
export type * from './codec/data-type.ts';
export { NULL_TIME } from './codec/date-time.ts';
export { jsonSchema } from './codec/json-schema.ts';
export * from './codec/type-names.ts';
export * from './convert/v1.ts';
export { orderFromV2, orderToV2, responseFromV2, responseToV2, textsFromV2, workMasterToV2 } from './convert/v2.ts';
export { NAMESPACES, UA_TYPES } from './generated/fields.ts';
export * from './machine.ts';
export * from './records.ts';
export {
  JOB_TOP_STATES,
  stateArray,
  stateLabel,
  statesMatching,
  statesMatchingV1,
  stateToV1,
  topStateOf,
  type JobTopState,
} from './states.ts';
export { validateOrder, validateOrderId } from './validate.ts';
export * from './values.ts';
