/** A result that is sent to the batch goes to the phase that awaits it, now or later. */
import { showValue } from '../documents/scalar.ts';
import { LIMITS } from '../limits.ts';
import { awaitedResults } from '../phase/answers.ts';
import type { Request } from '../phase/index.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import { openPhase } from './elements.ts';
import type { BatchScan } from './scan.ts';

export function isAwaited({ plan, run }: BatchScan, name: string): boolean {
  const phase = openPhase(plan, run);
  return phase !== null && awaitedResults(phase.run).some(({ result }) => result.name === name);
}

function mayBeAwaited({ plan, run }: BatchScan, name: string): boolean {
  const from = openPhase(plan, run) ? run.phaseElement : run.elements.length;
  return plan.elements.slice(from).some(({ phase }) => phase && (phase.results?.includes(name) ?? true));
}

/** Its bounds and unit are checked once it is awaited. A second one of the same name takes the place of the first. */
export function keepResult(scan: BatchScan, request: Extract<Request, { kind: 'result' }>): Verdict {
  const { run } = scan;
  const { name, value, unit, actor, provenance } = request;
  if (run.endedAt !== null || ['Stopping', 'Aborting', 'Resetting'].includes(run.state))
    return refuse('not-open', `The batch is ${run.state}, and will await no result.`);
  if (!mayBeAwaited(scan, name))
    return refuse('not-open', `No phase that is left in the batch awaits a result named ${showValue(name)}.`);
  if (typeof value !== 'number' || !Number.isFinite(value))
    return refuse('invalid-value', `Result "${name}": ${showValue(value)} is not a number.`);
  const others = run.keptResults.filter((kept) => kept.name !== name);
  if (others.length >= LIMITS.keptResultsPerBatch)
    return refuse('invalid-value', `The batch is at its limit of ${LIMITS.keptResultsPerBatch} early results.`);

  const result = { name, value, ...(unit && { unit }), actor, provenance };
  const replacing = others.length < run.keptResults.length ? ', in place of the one before' : '';
  const text = `${actor} sent "${name}" = ${value}${unit ? ` ${unit}` : ''}, which is kept until it is awaited${replacing}`;
  run.keptResults = [...others, { ...result, at: scan.at }];
  scan.record(text, { type: 'result-kept', ...result });
  return ACCEPTED;
}

/** Says whether there was one to deliver. If the phase refuses it, that is recorded and the phase goes on waiting. */
export function deliverKeptResult(scan: BatchScan): boolean {
  const { run } = scan;
  const kept = run.keptResults.find(({ name }) => isAwaited(scan, name));
  if (!kept) return false;
  run.keptResults = run.keptResults.filter((each) => each !== kept);
  const { at: _at, ...result } = kept;
  scan.pass({ kind: 'result', ...result });
  return true;
}
