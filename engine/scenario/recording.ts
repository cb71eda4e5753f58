/** A run that is worked by hand, and the script that gives the same run again. */
import { durationMs, formatDuration } from '../documents/duration.ts';
import { API_VERSION } from '../documents/model.ts';
import type { Document, Scalar, Scenario, ScriptVerb } from '../documents/model.ts';
import { TIMING } from '../limits.ts';
import type { Verdict } from '../verdict.ts';
import { presentState } from './present-state.ts';
import { playing, type ScriptFailure } from './run-scenario.ts';
import { setUp, type Setting } from './set-up.ts';
import { namingOf, type Subject } from './subjects.ts';
import { perform, type ActingVerb } from './verbs.ts';
import type { Host } from './hosts.ts';
import type { Work } from './work.ts';

/** A verb that may have `refused` beside it. */
export type RequestVerb = Extract<
  ScriptVerb,
  | { command: unknown }
  | { mode: unknown }
  | { force: unknown }
  | { move: unknown }
  | { answer: unknown }
  | { deliver: unknown }
>;

/** What a run starts from. The documents must have been admitted. */
export interface Stage {
  subject: Subject;
  /** The units, and the templates below the subject. */
  documents: readonly Document[];
  setting: Setting;
}

export class Recording {
  readonly stage: Stage;
  readonly host: Host;
  /** A new list whenever it changes. */
  script: readonly ScriptVerb[];

  /** `script` is what has brought `host` to where it is. */
  constructor(stage: Stage, host: Host, script: readonly ScriptVerb[]) {
    this.stage = stage;
    this.host = host;
    this.script = script;
  }

  /** A refusal is journalled, so it is part of the script too. */
  request(verb: RequestVerb): Verdict {
    const verdict = perform(this.host, verb);
    this.script = [...this.script, verdict.ok ? verb : { ...verb, refused: true }];
    return verdict;
  }

  setTag(path: string, value: Scalar): Verdict {
    return this.changePlant({ set: { [path]: value } });
  }

  setReachable(path: string, reachable: boolean): Verdict {
    return this.changePlant(reachable ? { reachable: [path] } : { unreachable: [path] });
  }

  cutPower(outageMs: number): Verdict {
    return this.changePlant({ outage: formatDuration(outageMs) });
  }

  /** Lets whole scans pass. Wherever it is left off, the script has just the time that did pass. */
  *scanning(scans: number): Work<void> {
    const last = this.script.at(-1);
    const lastMs = last && 'advance' in last ? (durationMs(last.advance) ?? 0) : 0;
    // An `advance` that ended on a short scan, or took no time, would be scanned differently if it were made longer.
    const merges = lastMs > 0 && lastMs % TIMING.scanMs === 0;
    const before = merges ? this.script.slice(0, -1) : this.script;
    const sinceMs = this.host.wallMs - (merges ? lastMs : 0);
    for (const _ of this.host.passing(scans * TIMING.scanMs)) {
      this.script = [...before, { advance: formatDuration(this.host.wallMs - sinceMs) }];
      yield;
    }
  }

  /** Lets time pass until there is something new to see, and says whether there was within so many scans. */
  *untilChange(scans: number): Work<boolean> {
    const seen = (): string => {
      const { journal, phase } = this.host;
      const active = phase ? (phase.run.transitional ?? phase.run).position.active : [];
      return [journal.length, ...active.flatMap((step) => [step.stage, step.ready, !step.guardFailure])].join();
    };
    const before = seen();
    for (const _ of this.scanning(scans)) {
      if (seen() !== before) return true;
      yield;
    }
    return false;
  }

  addCheck(): void {
    this.script = this.checkedScript();
  }

  toScenario(name: string): Scenario {
    const spec = { ...namingOf(this.stage.subject), ...this.stage.setting, script: this.checkedScript() };
    return { apiVersion: API_VERSION, kind: 'Scenario', metadata: { name }, spec };
  }

  /** Nothing can have changed since a check that ends the script, so that one is enough. */
  private checkedScript(): ScriptVerb[] {
    const last = this.script.at(-1);
    return last && 'expect' in last ? [...this.script] : [...this.script, { expect: presentState(this.host) }];
  }

  /** A change that is refused has done nothing, and is left out. */
  private changePlant(verb: ActingVerb): Verdict {
    const verdict = perform(this.host, verb);
    if (verdict.ok) this.script = [...this.script, verb];
    return verdict;
  }
}

export interface Replay {
  /** It stands just before the verb that failed, if one did. */
  recording: Recording;
  failure: ScriptFailure | null;
}

/** Plays a script from Idle, to be carried on by hand. */
export function* replaying(stage: Stage, script: readonly ScriptVerb[]): Work<Verdict<Replay>> {
  const host = setUp(stage.subject, stage.documents, stage.setting);
  if (!host.ok) return host;
  const failure = yield* playing(host.value, script);
  const played = script.slice(0, failure?.verb);
  if (!failure || 'expect' in (script[failure.verb] ?? {}))
    return { ok: true, value: { recording: new Recording(stage, host.value, played), failure } };
  // Any other verb has left its mark even as it failed.
  const before = yield* replaying(stage, played);
  return before.ok ? { ok: true, value: { ...before.value, failure } } : before;
}
