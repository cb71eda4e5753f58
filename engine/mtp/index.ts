export { type SavedMtpService, SimulatedMtpService } from './simulated-service.ts';
export {
  describeService,
  isMtpStateAddress,
  MTP_COMMANDS,
  MTP_STATES,
  type MtpCommand,
  mtpCommandNamed,
  type MtpState,
  mtpStateAddress,
  mtpStateOf,
  mtpStateReading,
  notEnabled,
  SETTLES_IN,
  showsCommand,
} from './states.ts';
export { MTP_CONTROL_NAMES, mtpSettings, mtpVariables, PROCEDURE, urgencyOf } from './variables.ts';
