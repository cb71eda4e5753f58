/** What becomes of an action under each qualifier of IEC 61131-3, where here an action runs once, as its step starts. */

export interface Treatment {
  /** False keeps the code as a comment, since running it as the step starts would be wrong. */
  runs: boolean;
  /** Null when the meaning carries over. */
  note: string | null;
}

const DELAYS = new Set(['D', 'SD', 'DS', 'DL']);

/** When the PLC ran the code, or held the variable TRUE. */
function spanOf(qualifier: string, time: string): string | undefined {
  return new Map([
    ['N', 'for as long as the step was active'],
    ['S', 'from this step until another reset it'],
    ['L', `for the first ${time} of the step`],
    ['SL', `for ${time}, even if the step ended sooner`],
    ['D', `from ${time} into the step until its end`],
    ['DL', `for a limited time after a delay (${time})`],
    ['DS', `from ${time} into the step until another reset it`],
    ['SD', `from ${time} after the step began, even if it had ended, until another reset it`],
    ['P', 'for one scan as the step began'],
    ['P1', 'for one scan as the step began'],
    ['P0', 'for one scan as the step ended'],
  ]).get(qualifier);
}

function notAtEntry(qualifier: string, time: string, step: string, subject: string): Treatment | undefined {
  const kept = `${subject} It is kept as a comment`;
  if (qualifier === 'P0') return { runs: false, note: `${kept}: move it to the steps that follow.` };
  if (!DELAYS.has(qualifier)) return undefined;
  return { runs: false, note: `${kept}: put WAIT(${time}) before it, or test ${step}.T >= ${time} in a condition.` };
}

function unknown(qualifier: string, name: string): Treatment {
  return { runs: false, note: `${name} has the unknown qualifier ${qualifier}. It is kept as a comment.` };
}

/** `name` starts a sentence. */
export function treatCode(qualifier: string, time: string, name: string, step: string): Treatment {
  if (qualifier === 'P1') return { runs: true, note: null };
  const subject = `${name} (qualifier ${qualifier})`;
  if (qualifier === 'P')
    return { runs: true, note: `${subject} ran as the step began, and in many PLCs once more. Here it runs once.` };
  if (qualifier === 'R')
    return {
      runs: false,
      note: `${subject} was stopped by this step. Here no action outlives the step that began it.`,
    };
  const span = spanOf(qualifier, time);
  if (!span) return unknown(qualifier, name);
  const was = `${subject} ran ${qualifier === 'P0' ? '' : 'on every scan '}${span}.`;
  const note = `${was} Here it runs once. If it must repeat, loop with a WAIT in a background action.`;
  return notAtEntry(qualifier, time, step, was) ?? { runs: true, note };
}

export function treatVariable(qualifier: string, time: string, name: string, step: string): Treatment {
  const subject = `${name} (qualifier ${qualifier})`;
  if (qualifier === 'R')
    return { runs: true, note: `${subject} was held FALSE throughout the step. Here it is set to FALSE once.` };
  const span = spanOf(qualifier, time);
  if (!span) return unknown(qualifier, name);
  const was = `${subject} was held TRUE ${span}.`;
  const here = qualifier === 'S' ? 'once' : 'and stays so: set it to FALSE where it should end';
  return notAtEntry(qualifier, time, step, was) ?? { runs: true, note: `${was} Here it is set to TRUE ${here}.` };
}
