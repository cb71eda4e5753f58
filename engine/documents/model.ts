/** Documents once they are loaded: enums in their canonical case, conditions as text, absent fields still absent. */

export const API_VERSION = 'phaseline/v1';

export const CHART_NAMES = [
  'actionChart',
  'holdingChart',
  'restartingChart',
  'stoppingChart',
  'abortingChart',
  'resettingChart',
] as const;
export type ChartName = (typeof CHART_NAMES)[number];

/** Strictest first. */
export const GAP_VERDICTS = ['Fail', 'Hold', 'Extend', 'Count'] as const;
export type GapVerdict = (typeof GAP_VERDICTS)[number];

export const PHASE_STATES = [
  'Idle',
  'Running',
  'Pausing',
  'Paused',
  'Holding',
  'Held',
  'Restarting',
  'Stopping',
  'Stopped',
  'Aborting',
  'Aborted',
  'Resetting',
  'Complete',
] as const;
export type PhaseState = (typeof PHASE_STATES)[number];

export const STATE_COMMANDS = ['Start', 'Hold', 'Restart', 'Pause', 'Resume', 'Stop', 'Abort', 'Reset'] as const;
export type StateCommand = (typeof STATE_COMMANDS)[number];

export const MODES = ['Automatic', 'SemiAutomatic', 'Manual'] as const;
export type Mode = (typeof MODES)[number];

export const ALARM_KINDS = [
  'timeout',
  'budget',
  'guard-failure',
  'action-fault',
  'outcome-unknown',
  'hold-condition',
  'step-overdue',
  'interlock',
  'engine-stall',
  'control-gap',
  'posture-lost',
  'partition',
  'job-control',
] as const;
export type AlarmKind = (typeof ALARM_KINDS)[number];

export const SCALAR_TYPES = [
  'BOOL',
  'SINT',
  'INT',
  'DINT',
  'LINT',
  'USINT',
  'UINT',
  'UDINT',
  'ULINT',
  'BYTE',
  'WORD',
  'DWORD',
  'REAL',
  'LREAL',
  'TIME',
  'STRING',
] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];

export type Scalar = boolean | number | string;

/** Seconds, or text such as `1m30s` or `T#5s`. */
export type Duration = number | string;

/** What a step above the phase can stand for, from the highest level down. */
export const TEMPLATE_KINDS = [
  'ProcedureTemplate',
  'UnitProcedureTemplate',
  'OperationTemplate',
  'PhaseTemplate',
] as const;
export type TemplateKind = (typeof TEMPLATE_KINDS)[number];

/** A bare name means the next level down. */
export type TemplateRef = string | { kind: TemplateKind; name: string };

/** `from` is a parameter of the same document, or `step/step.output` for an output of an earlier phase below it. */
export type ParameterValue = Scalar | { from: string };

/** The fields of a step above the phase, where it stands for a child element. */
export interface ChildFields {
  templateRef?: TemplateRef;
  /** The deprecated spelling of `{ kind: PhaseTemplate, name }`. */
  phaseTemplateRef?: string;
  parameters?: Record<string, ParameterValue>;
  unit?: string;
  unitClass?: string;
}

export interface ChartStep extends ChildFields {
  name: string;
  description?: string;
  actionST?: string;
  waitForAction?: boolean;
  timeoutSeconds?: number;
  holdAfterSeconds?: number;
  onControlGap?: GapVerdict;
  continuous?: boolean;
  pausePoint?: boolean;
  verifyPrompts?: boolean;
  subChart?: Chart;
  /** What an import could not carry over. Each is an error until the author removes it. */
  importNotes?: string[];
  /** No field of the YAML: in a draft, the reason in the step's `step-timeout-optout` comment. */
  timeoutOptOut?: string;
}

export interface ChartTransition {
  from: string;
  to: string;
  description?: string;
  conditionST?: string;
  priority?: number;
  interlock?: boolean;
}

export interface DivergenceBranch {
  to: string;
  /** Selective only. */
  conditionST?: string;
  priority?: number;
}

export interface ChartDivergence {
  name: string;
  type: 'Simultaneous' | 'Selective';
  from: string;
  description?: string;
  /** Simultaneous only. */
  conditionST?: string;
  priority?: number;
  branches: DivergenceBranch[];
  /** Required when Simultaneous. */
  convergeAt?: string;
}

export interface Chart {
  initialStep: string;
  steps: ChartStep[];
  transitions?: ChartTransition[];
  divergences?: ChartDivergence[];
}

export interface OutputSpec {
  name: string;
  type: ScalarType;
  description?: string;
  unit?: string;
}

/** A `TIME` default or bound is a `Duration`. */
export interface ParameterSpec extends OutputSpec {
  default?: Scalar;
  minValue?: number | string;
  maxValue?: number | string;
}

export interface HoldCondition {
  conditionST: string;
  reason?: string;
}

export interface PhaseSpec extends Partial<Record<ChartName, Chart>> {
  description?: string;
  timeoutSeconds?: number;
  cmRoles?: string[];
  parameters?: ParameterSpec[];
  outputs?: OutputSpec[];
  holdWhen?: HoldCondition[];
  functionsST?: string;
  actionChart: Chart;
}

interface ElementSpec {
  description?: string;
  /** Absent or 0 for no budget. */
  timeoutSeconds?: number;
  parameters?: ParameterSpec[];
}

export interface ElementTemplateSpec extends ElementSpec {
  chart: Chart;
}

export interface RecipeSpec extends ElementSpec {
  procedure: Chart;
}

export interface TagSpec {
  type: ScalarType;
  description?: string;
  writable?: boolean;
  momentary?: boolean;
  initial?: Scalar;
  unit?: string;
  nodeId?: string;
}

export interface ControlModule {
  name: string;
  description?: string;
  defaultTag?: string;
  tags: Record<string, TagSpec>;
}

export interface UnitService {
  name: string;
  description?: string;
  objectId?: string;
  methodId?: string;
  /** How long a call, or an MTP handshake, may take. */
  timeoutSeconds?: number;
  /** Makes it a service of an MTP module, whose variables are found below `objectId`. */
  mtp?: MtpServiceSpec;
}

export interface MtpServiceSpec {
  /** The procedure that is selected before a command, unless `MTP_SET` has chosen another. */
  procedure?: number;
  /** By the name that `MTP_SET` uses. */
  parameters?: Record<string, { type: ScalarType; nodeId?: string }>;
  /** Node ids of `CommandExt`, `StateCur` and their kin, for those that are not found below `objectId`. */
  nodes?: Record<string, string>;
}

export const SECURITY_MODES = ['None', 'Sign', 'SignAndEncrypt'] as const;

export interface UnitConnection {
  endpoint: string;
  /** SignAndEncrypt when omitted. */
  security?: (typeof SECURITY_MODES)[number];
  user?: string;
  /** The name of a secret on the machine that connects. A password itself never stands in a document. */
  passwordSecret?: string;
  /** A tag without a `nodeId` is `nsu=NAMESPACE;s=unit/module.TAG`, and a service `nsu=NAMESPACE;s=unit/service`. */
  namespace?: string;
  /** A value that the server has not vouched for in this long is stale. */
  staleSeconds?: number;
  /** The edge runtime that owns the unit's I/O. `name` is that of the token with which it signs in. */
  edge?: { name: string; heartbeatSeconds?: number };
}

/** How a simulated service answers: with `returns` (or TRUE), with a failure, or never. */
export interface SimulatedService {
  after?: Duration;
  returns?: Scalar;
  fails?: string;
  hangs?: boolean;
}

export interface UnitSpec {
  class: string;
  description?: string;
  scope?: string;
  controlModules?: ControlModule[];
  /** Role to module name, or to `other-unit/module`. */
  cmRoles?: Record<string, string>;
  services?: UnitService[];
  safeStateChart?: Chart;
  connection?: UnitConnection;
  /** `services` is keyed by `unit/service`, or by the bare name of one of this unit's. */
  simulation?: { modelST?: string; services?: Record<string, SimulatedService> };
}

export interface Expectation {
  state?: PhaseState;
  mode?: Mode;
  stalled?: boolean;
  active?: string[];
  elapsed?: Record<string, Duration>;
  tags?: Record<string, Scalar>;
  /** An array is given as a list, a struct as a map, an enum by its member's name. */
  variables?: Record<string, unknown>;
  outputs?: Record<string, Scalar>;
  messages?: string[];
  prompts?: string[];
  results?: string[];
  calls?: Record<string, number>;
  alarms?: AlarmKind[];
  reason?: string;
  controlGap?: { verdict?: GapVerdict; seconds?: number; steps?: string[] } | null;
  /** In a recipe: elements by their step path. */
  children?: Record<string, PhaseState>;
}

export type ScriptVerb =
  | {
      command: StateCommand | 'Advance';
      resolve?: 'Retry' | 'Skip';
      value?: Scalar;
      reason?: string;
      refused?: boolean;
    }
  | { mode: Mode; refused?: boolean }
  | { force: { from: string; to: string }; refused?: boolean }
  | { move: { from?: string; to: string }; refused?: boolean }
  | { advance: Duration }
  | { outage: Duration }
  | { set: Record<string, Scalar> }
  | { unreachable: string[] }
  | { reachable: string[] }
  | { answer: Scalar; prompt?: string; refused?: boolean }
  | { deliver: { name: string; value: Scalar; unit?: string }; refused?: boolean }
  | { expect: Expectation };

export interface ScenarioSpec {
  description?: string;
  /** One of `phase` and `recipe`. */
  phase?: string;
  recipe?: string;
  unit?: string;
  parameters?: Record<string, Scalar>;
  tags?: Record<string, Scalar>;
  /** Keyed by `unit/service`. */
  services?: Record<string, SimulatedService>;
  writeDelay?: Duration;
  script: ScriptVerb[];
}

interface Envelope<Kind extends string, Spec> {
  apiVersion: typeof API_VERSION;
  kind: Kind;
  metadata: { name: string };
  spec: Spec;
}

export type PhaseTemplate = Envelope<'PhaseTemplate', PhaseSpec>;
export type Unit = Envelope<'Unit', UnitSpec>;
export type Scenario = Envelope<'Scenario', ScenarioSpec>;
export type OperationTemplate = Envelope<'OperationTemplate', ElementTemplateSpec>;
export type UnitProcedureTemplate = Envelope<'UnitProcedureTemplate', ElementTemplateSpec>;
export type ProcedureTemplate = Envelope<'ProcedureTemplate', ElementTemplateSpec>;
export type Recipe = Envelope<'Recipe', RecipeSpec>;
/** A document above the phase: its steps stand for child elements. */
export type Composite = OperationTemplate | UnitProcedureTemplate | ProcedureTemplate | Recipe;
export type Document = PhaseTemplate | Composite | Unit | Scenario;
export type DocumentKind = Document['kind'];

/** From a document's root to one of its fields, such as `['spec', 'actionChart', 'steps', 2, 'actionST']`. */
export type FieldPath = readonly (string | number)[];
