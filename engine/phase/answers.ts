/** Answers to prompts and deliveries of results. Each is kept for its action, which may be held just now. */
import type { RunningAction } from '../chart/position.ts';
import type { Scalar } from '../documents/model.ts';
import { showValue, toStored } from '../documents/scalar.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import type { Request, Signature } from './io.ts';
import { allActions } from './outbox.ts';
import type { Run } from './run.ts';
import type { Scan } from './scan.ts';
import type { AwaitedResult, OpenPrompt } from './status-types.ts';

type RequestOf<Kind> = Extract<Request, { kind: Kind }>;

interface Bounds {
  min: number;
  max: number;
  unit?: string;
}

/** Oldest first. */
export function openPrompts(run: Run): { action: RunningAction; prompt: OpenPrompt }[] {
  return allActions(run)
    .flatMap((action) => (action.pending?.kind === 'prompt' ? [{ action, prompt: action.pending.prompt }] : []))
    .sort((one, other) => one.prompt.number - other.prompt.number);
}

export function awaitedResults(run: Run): { action: RunningAction; result: AwaitedResult }[] {
  return allActions(run).flatMap((action) =>
    action.pending?.kind === 'result' ? [{ action, result: action.pending.result }] : [],
  );
}

function withUnit(value: Scalar, unit: string | undefined): string {
  return unit ? `${showValue(value)} ${unit}` : showValue(value);
}

/** The journal has it only in the entry's text, between the number and the prompt. */
export function unitOfAnswer({ text, value }: { text: string; value: Scalar }, prompt: string): string | undefined {
  if (typeof value !== 'number') return undefined;
  return /answered \S+ (.+)$/s.exec(text.slice(0, -` to "${prompt}"`.length))?.[1];
}

function checkNumber({ min, max, unit }: Bounds, value: unknown, givenUnit: string | undefined): Verdict<number> {
  if (typeof value !== 'number' || !Number.isFinite(value))
    return refuse('invalid-value', `${showValue(value)} is not a number.`);
  if (unit !== undefined && givenUnit !== unit) {
    return refuse(
      'invalid-value',
      `The value must be in ${unit}, and this one ${givenUnit ? `is in ${givenUnit}` : 'has no unit'}.`,
    );
  }
  if (value >= min && value <= max) return { ok: true, value };
  return refuse('invalid-value', `${withUnit(value, unit)} is outside the bounds of ${min} to ${withUnit(max, unit)}.`);
}

function checkAnswer(prompt: OpenPrompt, { value, unit }: RequestOf<'answer'>): Verdict<Scalar> {
  switch (prompt.form) {
    case 'acknowledge':
      // A "no" must never pass for an acknowledgement.
      return (value ?? true) === true
        ? { ok: true, value: true }
        : refuse('invalid-value', `This prompt is acknowledged with true, not with ${showValue(value)}.`);
    case 'choice':
      if (typeof value === 'string' && prompt.options.includes(value)) return { ok: true, value };
      return refuse('invalid-value', `${showValue(value)} is not one of ${prompt.options.map(showValue).join(', ')}.`);
    case 'text':
      return typeof value === 'string' && value.trim() === ''
        ? refuse('invalid-value', 'The answer is empty.')
        : toStored('STRING', value);
    case 'value':
      // The person was shown the unit, so an answer need not repeat it.
      return checkNumber(prompt, value, unit ?? prompt.unit);
  }
}

function findPrompt(run: Run, number: number): Verdict<{ action: RunningAction; prompt: OpenPrompt }> {
  const open = openPrompts(run).find(({ prompt }) => prompt.number === number);
  return open
    ? { ok: true, value: open }
    : refuse('not-open', 'This prompt is no longer open: it has been answered or withdrawn.');
}

function release(action: RunningAction, prompt: OpenPrompt, value: Scalar, user: string): void {
  action.pending = { kind: 'reply', value: prompt.form === 'acknowledge' ? user : value };
}

export function answerPrompt(scan: Scan, request: RequestOf<'answer'>): Verdict {
  const open = findPrompt(scan.run, request.prompt);
  if (!open.ok) return open;
  const { action, prompt } = open.value;
  const { signature } = request;
  const answer = checkAnswer(prompt, request);
  if (prompt.answered) {
    // A second person who signs the same answer has verified it.
    if (answer.ok && answer.value === prompt.answered.value) return countersignPrompt(scan, prompt.number, signature);
    return refuse('not-open', `${prompt.answered.user} has answered this prompt, and it waits for a countersignature.`);
  }
  if (!answer.ok) return answer;
  const { value } = answer;
  const said =
    prompt.form === 'acknowledge'
      ? 'acknowledged'
      : `answered ${withUnit(value, prompt.form === 'value' ? prompt.unit : undefined)} to`;
  scan.record(`${signature.user} ${said} "${prompt.text}"`, {
    type: 'answer',
    prompt: prompt.number,
    value,
    signature,
  });
  if (prompt.needsCountersign) prompt.answered = { value, user: signature.user };
  else release(action, prompt, value, signature.user);
  return ACCEPTED;
}

export function countersignPrompt(scan: Scan, number: number, signature: Signature): Verdict {
  const open = findPrompt(scan.run, number);
  if (!open.ok) return open;
  const { action, prompt } = open.value;
  if (!prompt.answered) return refuse('state-refuses', 'There is no answer to countersign yet.');
  const { value, user } = prompt.answered;
  if (user === signature.user)
    return refuse('state-refuses', `${user} gave this answer, so a second person must countersign it.`);
  scan.record(`${signature.user} countersigned the answer to "${prompt.text}"`, {
    type: 'countersign',
    prompt: number,
    signature,
  });
  release(action, prompt, value, user);
  return ACCEPTED;
}

export function deliverResult(scan: Scan, { name, value, unit, actor, provenance }: RequestOf<'result'>): Verdict {
  const awaited = awaitedResults(scan.run).find(({ result }) => result.name === name);
  if (!awaited) return refuse('not-open', `The phase is not awaiting a result named ${showValue(name)}.`);
  const checked = checkNumber(awaited.result, value, unit);
  if (!checked.ok) return refuse(checked.code, `Result "${name}": ${checked.message}`);
  const text = `${actor} delivered "${name}" = ${withUnit(checked.value, unit)}`;
  scan.record(text, { type: 'result', name, value: checked.value, ...(unit && { unit }), actor, provenance });
  awaited.action.pending = { kind: 'reply', value: checked.value };
  return ACCEPTED;
}
