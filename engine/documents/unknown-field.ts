/** What to say of a field that its place in the document does not take. */
import type { Finding } from './problem.ts';
import { CHILD_STEP_FIELDS, PHASE_STEP_FIELDS } from './schemas.ts';
import { listOf, nearestField, quote } from './spelling.ts';

type Wording = Omit<Finding, 'path'>;

const PHASE_ONLY = PHASE_STEP_FIELDS.filter((field) => !CHILD_STEP_FIELDS.includes(field));
const ABOVE_ONLY = CHILD_STEP_FIELDS.filter((field) => !PHASE_STEP_FIELDS.includes(field));

/** What each kind of document calls its main chart. */
const MAIN_CHARTS = ['actionChart', 'chart', 'procedure'];

/** The absent field that an unknown one is most likely meant as. */
export function fieldMeantBy(key: string, absent: readonly string[]): string | undefined {
  const mainChart = MAIN_CHARTS.includes(key) ? absent.find((field) => MAIN_CHARTS.includes(field)) : undefined;
  return mainChart ?? nearestField(key, absent);
}

export function unknownField(key: string, meant: string | undefined, fields: string[]): Wording {
  if (key === 'qualifier' && fields.includes('subChart')) {
    return {
      code: 'qualifier-unsupported',
      message:
        'Steps take no action qualifier: an action runs once, and waitForAction says whether the chart waits for it',
      hint: fields.includes('waitForAction')
        ? 'Remove it. To let the chart move on while the action runs, write waitForAction: false.'
        : 'Remove it. Above the phase a step has no action, and always waits for its child.',
    };
  }
  if (/^(?:pass(?:word|wd)?|pwd)$/i.test(key) && fields.includes('passwordSecret')) {
    return {
      code: 'schema',
      message: 'A password never stands in a document, which is kept and shown for good',
      hint: 'Write passwordSecret: NAME, and put the password in the file secrets/NAME of the data folder.',
    };
  }
  if (meant !== undefined)
    return {
      code: 'schema',
      message: `Unknown field ${quote(key)}; did you mean "${meant}"?`,
      hint: `Write ${meant}.`,
    };
  return {
    code: 'schema',
    message: `Unknown field ${quote(key)}`,
    hint: `The fields here are ${listOf(fields, 'and')}.`,
  };
}

/** A step that was written for the other side of the phase is one mistake, however many fields show it. */
export function misplacedFields(
  written: ReadonlyMap<string, unknown>,
  fields: readonly string[],
): { keys: string[]; finding: Wording } | undefined {
  if (!fields.includes('subChart')) return undefined;
  const inPhase = fields.includes('actionST');
  const keys = (inPhase ? ABOVE_ONLY : PHASE_ONLY).filter((field) => written.has(field));
  const names = listOf(keys, 'or');
  if (inPhase) {
    const message = `A step of this chart takes no ${names}: only a step above the phase stands for a child`;
    const hint = 'To run phases one after another, name them in the steps of an OperationTemplate.';
    return { keys, finding: { code: 'schema', message, hint } };
  }
  return {
    keys,
    finding: {
      code: written.has('actionST') ? 'action-above-phase' : 'schema',
      message: `A step above the phase takes no ${names}: it stands for a child, and does no work of its own`,
      hint: `Move ${keys.length > 1 ? 'them' : 'it'} to a step of a PhaseTemplate, and name that with templateRef.`,
    },
  };
}
