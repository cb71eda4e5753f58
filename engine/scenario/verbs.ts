/** A script's verbs, other than `expect`. */
import { durationMs } from '../documents/duration.ts';
import type { ScriptVerb } from '../documents/model.ts';
import type { Signature } from '../phase/index.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import type { Host } from './hosts.ts';
import { finish, type Work } from './work.ts';

export type ActingVerb = Exclude<ScriptVerb, { expect: unknown }>;

const ACTOR = 'operator';

/** Whatever a scenario does counts as signed. */
function signed(host: Host, user: string = ACTOR): Signature {
  return { user, fullName: user, at: new Date(host.wallMs).toISOString(), meaning: 'Simulated', hash: '' };
}

function answer(host: Host, verb: Extract<ScriptVerb, { answer: unknown }>): Verdict {
  const prompt = host.status.prompts.find(({ text }) => verb.prompt === undefined || text === verb.prompt);
  if (!prompt)
    return refuse(
      'not-open',
      verb.prompt === undefined ? 'No prompt is open.' : `No open prompt says "${verb.prompt}".`,
    );
  // YAML makes a number of a lot number or an option that nobody thought to quote.
  const asText = (prompt.form === 'text' || prompt.form === 'choice') && typeof verb.answer === 'number';
  const value = asText ? String(verb.answer) : verb.answer;
  const verdict = host.send({ kind: 'answer', actor: ACTOR, prompt: prompt.number, value, signature: signed(host) });
  if (!verdict.ok || !prompt.needsCountersign) return verdict;
  return host.send({
    kind: 'countersign',
    actor: 'supervisor',
    prompt: prompt.number,
    signature: signed(host, 'supervisor'),
  });
}

function changePlant(host: Host, failures: (string | undefined)[]): Verdict {
  const failure = failures.find((each) => each !== undefined);
  return failure === undefined ? host.send({ kind: 'scan' }) : refuse('mismatch', failure);
}

/** Carries a verb out. Each ends in a scan. */
export function perform(host: Host, verb: ActingVerb): Verdict {
  return finish(performing(host, verb));
}

export function* performing(host: Host, verb: ActingVerb): Work<Verdict> {
  const { plant } = host;
  const forced = { actor: ACTOR, reason: 'Simulated', signature: signed(host) };
  if ('command' in verb) {
    const { command, reason, resolve, value } = verb;
    return host.send({ kind: 'command', actor: ACTOR, command, reason, resolve, value, signature: signed(host) });
  }
  if ('mode' in verb) return host.send({ kind: 'mode', actor: ACTOR, mode: verb.mode });
  if ('force' in verb) return host.send({ kind: 'force', ...verb.force, ...forced });
  if ('move' in verb) return host.send({ kind: 'move', ...verb.move, ...forced });
  if ('answer' in verb) return answer(host, verb);
  if ('deliver' in verb)
    return host.send({ kind: 'result', actor: 'system', provenance: 'Simulated', ...verb.deliver });
  if ('set' in verb)
    return changePlant(
      host,
      Object.entries(verb.set).map(([path, value]) => plant.set(path, value)),
    );
  if ('unreachable' in verb)
    return changePlant(
      host,
      verb.unreachable.map((path) => plant.setReachable(path, false)),
    );
  if ('reachable' in verb)
    return changePlant(
      host,
      verb.reachable.map((path) => plant.setReachable(path, true)),
    );
  if ('outage' in verb) host.outage(durationMs(verb.outage) ?? 0);
  else if (durationMs(verb.advance) === 0) host.send({ kind: 'scan' });
  else yield* host.passing(durationMs(verb.advance) ?? 0);
  return ACCEPTED;
}
