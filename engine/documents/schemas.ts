/**
 * The shape of each kind of document. A value's description completes the sentence "… must be", in a message.
 * These schemas take clean data only: `fit.ts` walks them to read what people really type.
 */
import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { durationMs } from './duration.ts';
import {
  ALARM_KINDS,
  API_VERSION,
  type Chart,
  type ChartStep,
  type Document,
  type DocumentKind,
  GAP_VERDICTS,
  MODES,
  PHASE_STATES,
  type PhaseTemplate,
  SCALAR_TYPES,
  SECURITY_MODES,
  type Scenario,
  STATE_COMMANDS,
  TEMPLATE_KINDS,
  type Unit,
} from './model.ts';

const text = z.string().describe('text');
const word = z.string().regex(/\S/).describe('a name');
const flag = z.boolean().describe('true or false');
const scalar = z.union([z.boolean(), z.number(), z.string()]).describe('a number, text, true or false');
const bound = z.union([z.number(), z.string()]).describe('a number');
const priority = z.int().describe('a whole number');
const secondsWithin = (min: number, max: number): z.ZodNumber =>
  z.number().min(min).max(max).describe(`a number of seconds from ${min} to ${max}`);
const seconds = secondsWithin(0, LIMITS.durationSeconds);
const duration = z
  .union([z.number(), z.string()])
  .refine((value) => {
    const ms = durationMs(value) ?? -1;
    return ms >= 0 && ms <= LIMITS.durationSeconds * 1_000;
  })
  .describe(`a duration such as 90, 500ms or 1m30s, from 0 to ${LIMITS.durationSeconds} seconds`);

/** It is a segment of a URL and a part of a tag's address. */
export const documentName = z
  .string()
  .max(LIMITS.nameLength)
  .regex(/^(?!\.+$)[\p{L}\p{M}\p{N}_.-]+$/u)
  .describe(`a name of letters, digits, "-", "_" and ".", at most ${LIMITS.nameLength} long`);
/** A dot would end it in a tag path, and a slash would make it another unit's. */
export const equipmentName = z
  .string()
  .max(LIMITS.nameLength)
  .regex(/^[^\s\p{Cc}./]+$/u)
  .describe(`a name without spaces, "." or "/", at most ${LIMITS.nameLength} long`);
export const tagName = z
  .string()
  .regex(/^[^\s\p{Cc}]+$/u)
  .describe('a name without spaces');
const serviceKey = z
  .string()
  .regex(/^[^/]+\/.+$/)
  .describe('of the form unit/service');

const phaseStep = z.strictObject({
  name: text,
  description: text.optional(),
  actionST: text.optional(),
  waitForAction: flag.optional(),
  timeoutSeconds: seconds.optional(),
  holdAfterSeconds: seconds
    .positive()
    .describe(`a number of seconds above 0, up to ${LIMITS.durationSeconds}`)
    .optional(),
  onControlGap: z.enum(GAP_VERDICTS).optional(),
  continuous: flag.optional(),
  pausePoint: flag.optional(),
  verifyPrompts: flag.optional(),
  subChart: z.lazy(() => chart).optional(),
  importNotes: z.array(text).optional(),
});

const childStep = z.strictObject({
  name: text,
  description: text.optional(),
  templateRef: z
    .union([word, z.strictObject({ kind: z.enum(TEMPLATE_KINDS), name: word })])
    .describe('the name of a template, or { kind, name }')
    .optional(),
  phaseTemplateRef: word.optional(),
  parameters: z
    .record(
      word,
      z.union([scalar, z.strictObject({ from: word })]).describe('a number, text, true, false or { from: name }'),
    )
    .optional(),
  unit: word.optional(),
  unitClass: word.optional(),
  timeoutSeconds: seconds.optional(),
  subChart: z.lazy(() => chartAbovePhase).optional(),
});

export const PHASE_STEP_FIELDS = Object.keys(phaseStep.shape);
export const CHILD_STEP_FIELDS = Object.keys(childStep.shape);

const guard = { conditionST: text.optional(), priority: priority.optional() };
const transition = z.strictObject({
  from: word,
  to: word,
  description: text.optional(),
  ...guard,
  interlock: flag.optional(),
});
const divergence = z.strictObject({
  name: word,
  type: z.enum(['Simultaneous', 'Selective']),
  from: word,
  description: text.optional(),
  ...guard,
  branches: z.array(z.strictObject({ to: word, ...guard })),
  convergeAt: word.optional(),
});

function chartOf(step: z.ZodType<ChartStep>): z.ZodType<Chart> {
  return z.strictObject({
    initialStep: word,
    steps: z.array(step),
    transitions: z.array(transition).optional(),
    divergences: z.array(divergence).optional(),
  });
}

const chart: z.ZodType<Chart> = chartOf(phaseStep);
const chartAbovePhase: z.ZodType<Chart> = chartOf(childStep);

const output = z.strictObject({
  name: word,
  type: z.enum(SCALAR_TYPES),
  description: text.optional(),
  unit: text.optional(),
});

const parameter = output.extend({ default: scalar.optional(), minValue: bound.optional(), maxValue: bound.optional() });

function envelope<Kind extends DocumentKind>(kind: Kind) {
  return { apiVersion: z.enum([API_VERSION]), kind: z.enum([kind]), metadata: z.strictObject({ name: documentName }) };
}

const phaseTemplate: z.ZodType<PhaseTemplate> = z.strictObject({
  ...envelope('PhaseTemplate'),
  spec: z.strictObject({
    description: text.optional(),
    timeoutSeconds: seconds.optional(),
    cmRoles: z.array(equipmentName).optional(),
    parameters: z.array(parameter).optional(),
    outputs: z.array(output).optional(),
    holdWhen: z.array(z.strictObject({ conditionST: text, reason: text.optional() })).optional(),
    functionsST: text.optional(),
    actionChart: chart,
    holdingChart: chart.optional(),
    restartingChart: chart.optional(),
    stoppingChart: chart.optional(),
    abortingChart: chart.optional(),
    resettingChart: chart.optional(),
  }),
});

const element = {
  description: text.optional(),
  timeoutSeconds: seconds.optional(),
  parameters: z.array(parameter).optional(),
};
const elementTemplate = z.strictObject({ ...element, chart: chartAbovePhase });
const recipe = z.strictObject({ ...element, procedure: chartAbovePhase });

const simulatedService = z.strictObject({
  after: duration.optional(),
  returns: scalar.optional(),
  fails: text.optional(),
  hangs: flag.optional(),
});

const tag = z.strictObject({
  type: z.enum(SCALAR_TYPES),
  description: text.optional(),
  writable: flag.optional(),
  momentary: flag.optional(),
  initial: scalar.optional(),
  unit: text.optional(),
  nodeId: text.optional(),
});

const controlModule = z.strictObject({
  name: equipmentName,
  description: text.optional(),
  defaultTag: word.optional(),
  tags: z.record(tagName, tag),
});

const service = z.strictObject({
  name: word,
  description: text.optional(),
  objectId: text.optional(),
  methodId: text.optional(),
  timeoutSeconds: secondsWithin(1, LIMITS.durationSeconds).optional(),
  mtp: z
    .strictObject({
      procedure: z.int().min(0).max(0xff_ff_ff_ff).describe('a whole number, 0 or more').optional(),
      parameters: z.record(word, z.strictObject({ type: z.enum(SCALAR_TYPES), nodeId: text.optional() })).optional(),
      nodes: z.record(word, text).optional(),
    })
    .optional(),
});

export const unitConnection = z.strictObject({
  endpoint: word.describe('an address such as opc.tcp://plc:4840'),
  security: z.enum(SECURITY_MODES).optional(),
  user: word.optional(),
  passwordSecret: word.optional(),
  namespace: word.optional(),
  staleSeconds: secondsWithin(0.5, LIMITS.linkSeconds).optional(),
  edge: z.strictObject({ name: word, heartbeatSeconds: secondsWithin(1, LIMITS.linkSeconds).optional() }).optional(),
});

const unit: z.ZodType<Unit> = z.strictObject({
  ...envelope('Unit'),
  spec: z.strictObject({
    class: word,
    description: text.optional(),
    scope: word.optional(),
    controlModules: z.array(controlModule).optional(),
    cmRoles: z.record(equipmentName, word).optional(),
    services: z.array(service).optional(),
    safeStateChart: chart.optional(),
    connection: unitConnection.optional(),
    simulation: z
      .strictObject({ modelST: text.optional(), services: z.record(word, simulatedService).optional() })
      .optional(),
  }),
});

const names = z.array(word);
const values = z.record(word, scalar);

const expectation = z.strictObject({
  state: z.enum(PHASE_STATES).optional(),
  mode: z.enum(MODES).optional(),
  stalled: flag.optional(),
  active: names.optional(),
  elapsed: z.record(word, duration).optional(),
  tags: values.optional(),
  variables: z.record(word, z.unknown()).optional(),
  outputs: values.optional(),
  messages: z.array(text).optional(),
  prompts: z.array(text).optional(),
  results: names.optional(),
  calls: z.record(serviceKey, z.int().min(0).describe('a whole number, 0 or more')).optional(),
  alarms: z.array(z.enum(ALARM_KINDS)).optional(),
  reason: text.optional(),
  controlGap: z
    .strictObject({ verdict: z.enum(GAP_VERDICTS).optional(), seconds: seconds.optional(), steps: names.optional() })
    .nullable()
    .optional(),
  children: z.record(word, z.enum(PHASE_STATES)).optional(),
});

const refused = flag.optional();

/** The first field of each is the verb, by which they are told apart. */
const verb = z.union([
  z.strictObject({
    command: z.enum([...STATE_COMMANDS, 'Advance']),
    resolve: z.enum(['Retry', 'Skip']).optional(),
    value: scalar.optional(),
    reason: text.optional(),
    refused,
  }),
  z.strictObject({ mode: z.enum(MODES), refused }),
  z.strictObject({ force: z.strictObject({ from: word, to: word }), refused }),
  z.strictObject({ move: z.strictObject({ from: word.optional(), to: word }), refused }),
  z.strictObject({ advance: duration }),
  z.strictObject({ outage: duration }),
  z.strictObject({ set: values }),
  z.strictObject({ unreachable: names }),
  z.strictObject({ reachable: names }),
  z.strictObject({ answer: scalar, prompt: text.optional(), refused }),
  z.strictObject({ deliver: z.strictObject({ name: word, value: scalar, unit: text.optional() }), refused }),
  z.strictObject({ expect: expectation }),
]);

const scenario: z.ZodType<Scenario> = z.strictObject({
  ...envelope('Scenario'),
  spec: z.strictObject({
    description: text.optional(),
    phase: word.optional(),
    recipe: word.optional(),
    unit: word.optional(),
    parameters: values.optional(),
    tags: values.optional(),
    services: z.record(serviceKey, simulatedService).optional(),
    writeDelay: duration.optional(),
    script: z.array(verb),
  }),
});

export const SCHEMAS: Record<DocumentKind, z.ZodType<Document>> = {
  PhaseTemplate: phaseTemplate,
  OperationTemplate: z.strictObject({ ...envelope('OperationTemplate'), spec: elementTemplate }),
  UnitProcedureTemplate: z.strictObject({ ...envelope('UnitProcedureTemplate'), spec: elementTemplate }),
  ProcedureTemplate: z.strictObject({ ...envelope('ProcedureTemplate'), spec: elementTemplate }),
  Recipe: z.strictObject({ ...envelope('Recipe'), spec: recipe }),
  Unit: unit,
  Scenario: scenario,
};
