import type { Document, Scenario, ScriptVerb } from '../documents/model.ts';
import { differences } from './expectations.ts';
import { setUp } from './set-up.ts';
import { performing } from './verbs.ts';
import type { HostOptions, VirtualHost } from './virtual-host.ts';
import { finish, type Work } from './work.ts';

export interface ScriptFailure {
  /** The index in the script. */
  verb: number;
  message: string;
}

export interface ScenarioResult {
  /** Null when it passed. Its `verb` is null if it could not be set up. */
  failure: ScriptFailure | { verb: null; message: string } | null;
  /** The run as the script left it, with its journal. */
  host: VirtualHost | null;
}

function situation(host: VirtualHost): string {
  const { state, message } = host.status;
  return message === '' ? '' : ` (${state}: ${message})`;
}

function* failureOf(host: VirtualHost, verb: ScriptVerb): Work<string | null> {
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
export function* playing(host: VirtualHost, script: readonly ScriptVerb[]): Work<ScriptFailure | null> {
  for (const [index, verb] of script.entries()) {
    const message = yield* failureOf(host, verb);
    if (message !== null) return { verb: index, message };
    yield;
  }
  return null;
}

export function playScript(host: VirtualHost, script: readonly ScriptVerb[]): ScriptFailure | null {
  return finish(playing(host, script));
}

/** Runs a scenario on the real engine, in virtual time. `documents` are the admitted ones that it may name. */
export function runScenario(scenario: Scenario, documents: readonly Document[], options?: HostOptions): ScenarioResult {
  return finish(runningScenario(scenario, documents, options));
}

export function* runningScenario(
  { spec }: Scenario,
  documents: readonly Document[],
  options?: HostOptions,
): Work<ScenarioResult> {
  const phase = documents
    .filter((each) => each.kind === 'PhaseTemplate')
    .find(({ metadata }) => metadata.name === spec.phase);
  if (!phase)
    return {
      failure: { verb: null, message: `There is no phase "${spec.phase}" that is free of errors.` },
      host: null,
    };
  const units = documents.filter((each) => each.kind === 'Unit');
  const host = setUp(phase, units, spec, options);
  if (!host.ok) return { failure: { verb: null, message: host.message }, host: null };
  return { failure: yield* playing(host.value, spec.script), host: host.value };
}
