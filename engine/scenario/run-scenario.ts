import type { Document, Scenario, ScriptVerb } from '../documents/model.ts';
import { differences } from './expectations.ts';
import { setUp } from './set-up.ts';
import { perform } from './verbs.ts';
import type { HostOptions, VirtualHost } from './virtual-host.ts';

export interface ScenarioResult {
  /** Null when it passed. `verb` is the index in the script, or null if it could not be set up. */
  failure: { verb: number | null; message: string } | null;
  /** The run as the script left it, with its journal. */
  host: VirtualHost | null;
}

function situation(host: VirtualHost): string {
  const { state, message } = host.status;
  return message === '' ? '' : ` (${state}: ${message})`;
}

function failureOf(host: VirtualHost, verb: ScriptVerb): string | null {
  if ('expect' in verb) {
    const found = differences(host, verb.expect);
    return found.length === 0 ? null : `${found.join('; ')}${situation(host)}`;
  }
  const verdict = perform(host, verb);
  if (host.plant.fault !== null) return `the simulation of ${host.plant.fault}`;
  if ('refused' in verb && verb.refused) return verdict.ok ? 'it was accepted, expected a refusal' : null;
  return verdict.ok ? null : `it was refused: ${verdict.message}`;
}

/** Plays a script up to its first failure. */
export function playScript(host: VirtualHost, script: readonly ScriptVerb[]): ScenarioResult['failure'] {
  for (const [index, verb] of script.entries()) {
    const message = failureOf(host, verb);
    if (message !== null) return { verb: index, message };
  }
  return null;
}

/** Runs a scenario on the real engine, in virtual time. `documents` are the admitted ones that it may name. */
export function runScenario({ spec }: Scenario, documents: readonly Document[], options?: HostOptions): ScenarioResult {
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
  return { failure: playScript(host.value, spec.script), host: host.value };
}
