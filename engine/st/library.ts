/** Every function that ST has without declaring it. The checker and the editor's help both read this one table. */
import { SCALAR_TYPES } from '../documents/model.ts';
import type { HostBuiltin } from './machine.ts';
import type { Operation } from './run/operations.ts';

export interface LibraryParameter {
  name: string;
  /** An elementary type, or a family: `ANY_INT`, `ANY_NUM`, `ANY_BIT`, `ANY_ELEMENTARY` or `ANY`. */
  type: string;
  optional: boolean;
}

export interface LibraryFunction {
  name: string;
  /** As the manual shows it. `?` marks an optional parameter, and `…` says that the last one may be repeated. */
  signature: string;
  help: string;
  parameters: LibraryParameter[];
  repeats: boolean;
  result: string | undefined;
  /** What computes it, where that does not depend on its arguments' types. */
  operation: Operation | undefined;
  builtin: HostBuiltin | undefined;
}

/** `waits` leaves READ and WRITE aside. MODE has an effect only when it is given a mode. */
export const BUILTIN_TRAITS: Record<HostBuiltin, { waits: boolean; effect: boolean; edgeSafe: boolean }> = {
  READ: { waits: false, effect: false, edgeSafe: true },
  WRITE: { waits: false, effect: true, edgeSafe: true },
  WAIT: { waits: true, effect: false, edgeSafe: false },
  MESSAGE: { waits: false, effect: true, edgeSafe: true },
  PROMPT: { waits: true, effect: true, edgeSafe: false },
  PROMPT_CHOICE: { waits: true, effect: true, edgeSafe: false },
  PROMPT_TEXT: { waits: true, effect: true, edgeSafe: false },
  PROMPT_VALUE: { waits: true, effect: true, edgeSafe: false },
  AWAIT_RESULT: { waits: true, effect: true, edgeSafe: false },
  CALL_SERVICE: { waits: true, effect: true, edgeSafe: false },
  MTP_COMMAND: { waits: true, effect: true, edgeSafe: false },
  MTP_SET: { waits: true, effect: true, edgeSafe: false },
  MTP_STATE: { waits: false, effect: false, edgeSafe: false },
  COMMAND: { waits: false, effect: true, edgeSafe: false },
  MODE: { waits: false, effect: true, edgeSafe: false },
  STEP_ACTIVE: { waits: false, effect: false, edgeSafe: false },
};

export const MOVES_THE_PLANT: ReadonlySet<HostBuiltin> = new Set(['WRITE', 'CALL_SERVICE', 'MTP_COMMAND', 'MTP_SET']);

type Row = [signature: string, help: string, operation?: Operation];

const ROWS: Row[] = [
  ['READ(tag: STRING): ANY', 'The value of a tag. It fails on a stale or bad one.'],
  ['WRITE(tag: STRING, value: ANY)', 'Writes a tag, and returns once the equipment confirms.'],
  ['WAIT(duration: ANY)', 'Waits for a TIME, or for a number of seconds.'],
  ['MESSAGE(text: ANY_ELEMENTARY)', 'Shows the operator a message, records it, and goes on.'],
  ['PROMPT(text: STRING): STRING', 'Waits for a signed acknowledgement, and gives the signer’s user name.'],
  ['PROMPT_CHOICE(text: STRING, option1: STRING, option2: STRING, …): STRING', 'Waits for one option to be chosen.'],
  ['PROMPT_TEXT(text: STRING): STRING', 'Waits for typed or scanned text, such as a lot number.'],
  ['PROMPT_VALUE(text: STRING, min: REAL, max: REAL, unit?: STRING): REAL', 'Waits for a number from min to max.'],
  ['AWAIT_RESULT(name: STRING, min: REAL, max: REAL, unit?: STRING): REAL', 'Waits for a system to deliver a result.'],
  ['CALL_SERVICE(unit: STRING, service: STRING, argument?: ANY, …): ANY', 'Calls a method: its first output, or TRUE.'],
  ['MTP_COMMAND(unit: STRING, service: STRING, command: STRING)', 'Commands an MTP service, and waits until it obeys.'],
  [
    'MTP_SET(unit: STRING, service: STRING, parameter: STRING, value: ANY)',
    'Sets a parameter of an MTP service, or its Procedure.',
  ],
  ['MTP_STATE(unit: STRING, service: STRING): STRING', 'The state of an MTP service, such as Execute.'],
  ['COMMAND(command: STRING, reason?: STRING)', 'Gives this phase the command Hold, Pause, Stop or Abort.'],
  ['MODE(mode?: STRING): STRING', 'Reads the phase’s mode, or sets it: Automatic, SemiAutomatic or Manual.'],
  ['STEP_ACTIVE(step: STRING): BOOL', 'Whether the action chart was on this step when the phase left Running.'],

  ['ABS(IN: ANY_NUM): ANY_NUM', 'The value without its sign.'],
  ['SQRT(IN: REAL): REAL', 'The square root.', 'sqrt'],
  ['LN(IN: REAL): REAL', 'The natural logarithm.', 'ln'],
  ['LOG(IN: REAL): REAL', 'The logarithm to base 10.', 'log'],
  ['EXP(IN: REAL): REAL', 'e to the power of IN.', 'exp'],
  ['SIN(IN: REAL): REAL', 'The sine of an angle in radians.', 'sin'],
  ['COS(IN: REAL): REAL', 'The cosine of an angle in radians.', 'cos'],
  ['TAN(IN: REAL): REAL', 'The tangent of an angle in radians.', 'tan'],
  ['ASIN(IN: REAL): REAL', 'The angle, in radians, that has this sine.', 'asin'],
  ['ACOS(IN: REAL): REAL', 'The angle, in radians, that has this cosine.', 'acos'],
  ['ATAN(IN: REAL): REAL', 'The angle, in radians, that has this tangent.', 'atan'],
  ['ATAN2(Y: REAL, X: REAL): REAL', 'The angle, in radians, of the point (X, Y).', 'atan2'],
  ['TRUNC(IN: REAL): LINT', 'The whole part, cut towards zero.', 'truncate'],
  ['EXPT(IN1: ANY_NUM, IN2: ANY_NUM): ANY_NUM', 'IN1 ** IN2.'],
  ['ADD(IN1: ANY_NUM, IN2: ANY_NUM, …): ANY_NUM', 'The sum.'],
  ['SUB(IN1: ANY_NUM, IN2: ANY_NUM): ANY_NUM', 'IN1 - IN2.'],
  ['MUL(IN1: ANY_NUM, IN2: ANY_NUM, …): ANY_NUM', 'The product.'],
  ['DIV(IN1: ANY_NUM, IN2: ANY_NUM): ANY_NUM', 'IN1 / IN2.'],
  ['MOD(IN1: ANY_INT, IN2: ANY_INT): ANY_INT', 'The remainder of IN1 / IN2, with the sign of IN1.'],
  ['MOVE(IN: ANY): ANY', 'The value itself.'],
  ['ADD_TIME(IN1: TIME, IN2: TIME): TIME', 'The sum of two durations.'],
  ['SUB_TIME(IN1: TIME, IN2: TIME): TIME', 'The difference of two durations.'],
  ['MUL_TIME(IN1: TIME, IN2: REAL): TIME', 'A duration multiplied by a number.'],
  ['DIV_TIME(IN1: TIME, IN2: REAL): TIME', 'A duration divided by a number.'],

  ['SEL(G: BOOL, IN0: ANY, IN1: ANY): ANY', 'IN0 if G is FALSE, and IN1 if it is TRUE.'],
  ['MAX(IN1: ANY, IN2: ANY, …): ANY', 'The largest.'],
  ['MIN(IN1: ANY, IN2: ANY, …): ANY', 'The smallest.'],
  ['LIMIT(MN: ANY, IN: ANY, MX: ANY): ANY', 'IN, but no less than MN and no more than MX.'],
  ['MUX(K: ANY_INT, IN0: ANY, IN1: ANY, …): ANY', 'The input numbered K, from 0.'],

  ['GT(IN1: ANY, IN2: ANY, …): BOOL', 'Whether each is greater than the next.'],
  ['GE(IN1: ANY, IN2: ANY, …): BOOL', 'Whether each is at least the next.'],
  ['EQ(IN1: ANY, IN2: ANY, …): BOOL', 'Whether all are equal.'],
  ['LE(IN1: ANY, IN2: ANY, …): BOOL', 'Whether each is at most the next.'],
  ['LT(IN1: ANY, IN2: ANY, …): BOOL', 'Whether each is less than the next.'],
  ['NE(IN1: ANY, IN2: ANY): BOOL', 'Whether the two differ.'],

  ['SHL(IN: ANY_INT, N: ANY_INT): ANY_INT', 'Shifts left by N bits, within the width of IN’s type.', 'shiftLeft'],
  ['SHR(IN: ANY_INT, N: ANY_INT): ANY_INT', 'Shifts right by N bits, filling with zeros.', 'shiftRight'],
  ['ROL(IN: ANY_INT, N: ANY_INT): ANY_INT', 'Rotates left by N bits, within the width of IN’s type.', 'rotateLeft'],
  ['ROR(IN: ANY_INT, N: ANY_INT): ANY_INT', 'Rotates right by N bits, within the width of IN’s type.', 'rotateRight'],
  ['AND(IN1: ANY_BIT, IN2: ANY_BIT, …): ANY_BIT', 'IN1 AND IN2, and so on.'],
  ['OR(IN1: ANY_BIT, IN2: ANY_BIT, …): ANY_BIT', 'IN1 OR IN2, and so on.'],
  ['XOR(IN1: ANY_BIT, IN2: ANY_BIT, …): ANY_BIT', 'IN1 XOR IN2, and so on.'],

  ['LEN(IN: STRING): LINT', 'The number of characters.', 'length'],
  ['LEFT(IN: STRING, L: ANY_INT): STRING', 'The first L characters.', 'left'],
  ['RIGHT(IN: STRING, L: ANY_INT): STRING', 'The last L characters.', 'right'],
  ['MID(IN: STRING, L: ANY_INT, P: ANY_INT): STRING', 'L characters from position P; the first is 1.', 'mid'],
  ['CONCAT(IN1: ANY_ELEMENTARY, …): STRING', 'Joins strings, numbers, BOOLs and durations into one text.'],
  ['INSERT(IN1: STRING, IN2: STRING, P: ANY_INT): STRING', 'IN1 with IN2 put in after P characters.', 'insert'],
  ['DELETE(IN: STRING, L: ANY_INT, P: ANY_INT): STRING', 'IN without the L characters from position P.', 'delete'],
  [
    'REPLACE(IN1: STRING, IN2: STRING, L: ANY_INT, P: ANY_INT): STRING',
    'IN2 in place of L characters from P.',
    'replace',
  ],
  ['FIND(IN1: STRING, IN2: STRING): LINT', 'The position of IN2 in IN1, or 0.', 'find'],
];

function conversionRows(): Row[] {
  return SCALAR_TYPES.flatMap((to) => {
    const isInteger = /INT|BYTE|WORD/.test(to);
    const rounding = isInteger ? ' A REAL is rounded, ties to even.' : '';
    const help = `Converts to ${to}.${rounding} A TIME counts in milliseconds.`;
    const truncations = isInteger ? ['', 'REAL_', 'LREAL_'] : [];
    return [
      [`TO_${to}(IN: ANY): ${to}`, help],
      ...SCALAR_TYPES.filter((from) => from !== to).map((from): Row => [`${from}_TO_${to}(IN: ${from}): ${to}`, help]),
      ...truncations.map((from): Row => [`${from}TRUNC_${to}(IN: REAL): ${to}`, 'Cuts towards zero.', 'truncate']),
    ];
  });
}

function isHostBuiltin(name: string): name is HostBuiltin {
  return Object.hasOwn(BUILTIN_TRAITS, name);
}

function fromRow([signature, help, operation]: Row): LibraryFunction {
  const [name = '', list = '', result] = signature.split(/\(|\)(?:: )?/);
  const parameters = Array.from(list.matchAll(/(\w+)(\?)?: (\w+)/g), ([, parameter = '', optional, type = '']) => ({
    name: parameter,
    type,
    optional: optional !== undefined,
  }));
  const builtin = isHostBuiltin(name) ? name : undefined;
  return {
    name,
    signature,
    help,
    parameters,
    repeats: list.endsWith('…'),
    result: result || undefined,
    operation,
    builtin,
  };
}

/** By lower-case name. */
export const LIBRARY: ReadonlyMap<string, LibraryFunction> = new Map(
  [...ROWS, ...conversionRows()].map(fromRow).map((entry) => [entry.name.toLowerCase(), entry]),
);

const TIMER = 'Use WAIT(T#5s) in an action, or a condition such as mix.T >= T#5s on a transition.';
const EDGE = 'Wait for the signal with one transition, and for its opposite with the next.';
const COUNTER = 'Count in a variable: count := count + 1;';
const LATCH = 'A variable keeps its value from step to step: set it to TRUE in one action and to FALSE in another.';

/** The scan-cyclic function blocks, which do not exist here, by lower-case name, with what to write instead. */
export const CYCLIC_BLOCKS: ReadonlyMap<string, string> = new Map([
  ...['ton', 'tof', 'tp', 'tonr'].map((name) => [name, TIMER] as const),
  ...['r_trig', 'f_trig'].map((name) => [name, EDGE] as const),
  ...['ctu', 'ctd', 'ctud'].map((name) => [name, COUNTER] as const),
  ...['sr', 'rs'].map((name) => [name, LATCH] as const),
  ['pid', 'Run the loop in the equipment, and WRITE its setpoint.'],
]);
