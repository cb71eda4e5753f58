import type { Document, Scenario, ScriptVerb } from '../documents/model.ts';
import { differences } from './expectations.ts';
import type { BatchHost, Host, PhaseHost } from './hosts.ts';
import { setUp } from './set-up.ts';
import { subjectOf } from './subjects.ts';
import { performing } from './verbs.ts';
import type { HostOptions } from './virtual-host.ts';
import { finish, type Work } from './work.ts';

export interface ScriptFailure {
  /** The index in the script. */
  verb: number;
  message: string;
}

export interface ScenarioResult {
  /** Null when it passed. Its `verb` is null if it could not be set up. */
  failure: ScriptFailure | { verb: null; message: string } | null;
  /** A phase's run as the script left it, with its journal. */
  host: PhaseHost | null;
  /** The same, for a recipe. */
  batch: BatchHost | null;
}

function situation(host: Host): string {
  const { state, message } = host.status;
  return message === '' ? '' : ` (${state}: ${message})`;
}

function* failureOf(host: Host, verb: ScriptVerb): Work<string | null> {
  if ('expect' in verb) {
    const found = differences(host, verb.expect);
    return found.length === 0 ? null : `${found.join('; ')}${situation(host)}`;
  }
  const verdict = yield* performing(host, verb);
  if (host.plant.fault !== null) return `the simulation of ${host.plant.fault}`;
  if ('refused' in verb && verb.refused) return verdict.ok ? 'it was accepted, expected a refusal' : null;
  return verdict.ok ? null : `it was refused: ${verdict.message}`;
}

/** Plays a script up to its first failure. */
export function* playing(host: Host, script: readonly ScriptVerb[]): Work<ScriptFailure | null> {
  for (const [index, verb] of script.entries()) {
    const message = yield* failureOf(host, verb);
    if (message !== null) return { verb: index, message };
    yield;
  }
  return null;
}

export function playScript(host: Host, script: readonly ScriptVerb[]): ScriptFailure | null {
  return finish(playing(host, script));
}

/** Runs a scenario on the real engine, in virtual time. `documents` are the admitted ones that it may name. */
export function runScenario(scenario: Scenario, documents: readonly Document[], options?: HostOptions): ScenarioResult {
  return finish(runningScenario(scenario, documents, options));
}

function notSetUp(message: string): ScenarioResult {
  return { failure: { verb: null, message }, host: null, batch: null };
}

export function* runningScenario(
  { spec }: Scenario,
  documents: readonly Document[],
  options?: HostOptions,
): Work<ScenarioResult> {
  const subject = subjectOf(spec, documents);
  const wanted = spec.recipe === undefined ? `phase "${spec.phase}"` : `recipe "${spec.recipe}"`;
  if (!subject) return notSetUp(`There is no ${wanted} that is free of errors.`);
  const made = setUp(subject, documents, spec, options);
  if (!made.ok) return notSetUp(made.message);
  const host = made.value;
  const failure = yield* playing(host, spec.script);
  return host.kind === 'phase' ? { failure, host, batch: null } : { failure, host: null, batch: host };
}
