import type { Mark, Scripts, StepScript } from '../charts.ts';
import type { Findings } from '../findings.ts';
import type { RunRecord } from './ledger.ts';
import type { Earned, Timed } from './timekeeping.ts';

/** The wall clock skips a millisecond now and then, and a short outage is measured on it. */
const SLACK_MS = 20;

interface Activation {
  script: StepScript;
  entered: Timed;
  /** Its latest mark, or else its entry. */
  last: Timed;
  /** How many of its marks have been made. */
  done: number;
  left: boolean;
}

/** Follows a run's journal through the scripts of its steps: each mark once, in its order, and no sooner than it is due. */
export class ScriptReader {
  readonly #run: RunRecord;
  readonly #scripts: Scripts;
  readonly #findings: Findings;
  /** For each phase, the steps that it has entered since their chart began. */
  readonly #phases = new Map<string | undefined, Map<string, Activation>>();
  /** By the label of a mark. */
  readonly #stepOf = new Map<string, string>();
  readonly #prompts = new Map<number, string>();
  /** By label, the value that was accepted. */
  readonly #given = new Map<string, unknown>();
  /** By service, how many calls have had no reply, or a failure. */
  readonly #doubts = new Map<string, { unanswered: number; failed: boolean; mayRepeat: boolean }>();

  constructor(run: RunRecord, scripts: Scripts, findings: Findings) {
    this.#run = run;
    this.#scripts = scripts;
    this.#findings = findings;
    for (const [step, { marks }] of scripts) for (const { label } of marks) this.#stepOf.set(label, step);
  }

  read(entries: Timed[]): void {
    const { kind, journal } = this.#run;
    const resets = journal.filter((each) => each.type === 'state' && each.state === 'Idle' && !each.path);
    for (const entry of entries) {
      // A batch that was reset may run its phases again.
      for (; kind === 'batch' && (resets[0]?.seq ?? Infinity) < entry.seq; resets.shift()) this.#phases.clear();
      const steps = this.#phases.get(entry.path) ?? new Map<string, Activation>();
      this.#phases.set(entry.path, steps);
      this.#follow(entry, steps);
    }
  }

  #follow(entry: Timed, steps: Map<string, Activation>): void {
    switch (entry.type) {
      case 'state':
        if (entry.state === 'Complete') this.#complete(entry, steps);
        for (const [name, { script }] of steps) if (entry.state === 'Idle' || !script.inActionChart) steps.delete(name);
        return;
      case 'step':
        return this.#enter(entry, entry.step, steps);
      case 'message':
        return this.#mark(entry, steps.get(entry.step), entry.text.split('=')[0] ?? '');
      case 'prompt':
        this.#prompts.set(entry.prompt, entry.text);
        return this.#mark(entry, steps.get(entry.step), entry.text);
      case 'await-result':
        return this.#mark(entry, steps.get(entry.step), entry.name);
      case 'answer':
        return this.#give(entry, this.#prompts.get(entry.prompt) ?? '', entry.value);
      case 'result':
        return this.#give(entry, entry.name, entry.value);
      case 'call':
        return this.#call(entry, entry.service, steps.get(this.#stepOf.get(entry.service) ?? ''));
      case 'call-reply': {
        const doubt = this.#doubts.get(entry.service);
        if (doubt) [doubt.unanswered, doubt.failed] = [doubt.unanswered - 1, entry.failure !== undefined];
        return;
      }
      case 'command':
        if (entry.reason) return this.#mark(entry, steps.get(this.#stepOf.get(entry.reason) ?? ''), entry.reason);
        if (entry.command !== 'Restart') return;
        for (const doubt of this.#doubts.values())
          doubt.mayRepeat ||= doubt.failed || (doubt.unanswered > 0 && entry.resolve === 'Retry');
        return;
      default:
    }
  }

  #where({ seq, text }: Timed): string {
    return `${this.#run.lot}, entry ${seq} ("${text}")`;
  }

  #enter(entry: Timed, name: string, steps: Map<string, Activation>): void {
    const findings = this.#findings;
    const script = this.#scripts.get(name);
    // The unit's safe-state chart has no script.
    if (!script) return;
    findings.expect('repeated', !steps.has(name), () => `${this.#where(entry)}: the step was entered before`);
    if (script.shows) findings.count(script.shows);
    for (const [from, before] of steps) {
      if (before.left) continue;
      if (script.shows === 'interlock' && before.script.next[0] === script.next[0]) before.left = true;
      if (!before.script.next.includes(name)) continue;
      before.left = true;
      const ended = before.script.background || before.done === before.script.marks.length;
      findings.expect('repeated', ended, () => `${this.#where(entry)}: the end of ${from} was skipped`);
      this.#dwell(entry, before.script, before.entered, before.script.dwellMs);
    }
    steps.set(name, { script, entered: entry, last: entry, done: 0, left: false });
  }

  #complete(entry: Timed, steps: Map<string, Activation>): void {
    const ended = [...steps.values()].some(
      ({ script, done }) => script.inActionChart && script.next.length === 0 && done === script.marks.length,
    );
    this.#findings.expect('repeated', ended, () => `${this.#where(entry)}: the last step was skipped`);
  }

  #dwell(entry: Timed, script: StepScript, since: Timed, dueMs: number): void {
    if (dueMs === 0 || script.countsGaps) return;
    const earned = ({ action, side }: Timed): Earned => (script.inActionChart ? action : side);
    const scannedMs = earned(entry).ms - earned(since).ms;
    if (earned(entry).gaps > earned(since).gaps) this.#findings.count('dwell-across-gap');
    const text = (): string => `${this.#where(entry)}: due after ${dueMs} ms, of which ${scannedMs} were scanned`;
    this.#findings.expect('dwell-unscanned', scannedMs + SLACK_MS >= dueMs, text);
  }

  #mark(entry: Timed, step: Activation | undefined, label: string): void {
    const mark = step?.script.marks[step.done];
    const isNext = mark?.type === entry.type && mark.label === label;
    this.#findings.expect('repeated', isNext, () => `${this.#where(entry)}: the script has ${mark?.label ?? 'ended'}`);
    if (!step || !mark) return;
    this.#dwell(entry, step.script, step.last, mark.waitMs);
    this.#checkWrites(entry, mark, step.last);
    if (mark.echoes) {
      const given = this.#given.get(mark.echoes);
      const kept = Number(entry.text.split('=')[1]) === given;
      this.#findings.expect('input-lost', kept, () => `${this.#where(entry)}: ${String(given)} was accepted`);
    }
    this.#given.delete(label);
    step.done++;
    step.last = entry;
  }

  #checkWrites(entry: Timed, { writes }: Mark, since: Timed): void {
    for (const value of writes) {
      const reached = this.#run.sent.some(
        ({ effect, atMs }) =>
          effect.kind === 'write' && effect.value === value && atMs >= since.atMs && atMs <= entry.atMs,
      );
      this.#findings.expect('repeated', reached, () => `${this.#where(entry)}: the write of ${value} was skipped`);
    }
  }

  /** A second answer would mean that the first was forgotten. */
  #give(entry: Timed, label: string, value: unknown): void {
    const first = !this.#given.has(label);
    this.#findings.expect('input-lost', first, () => `${this.#where(entry)}: ${label} had its value already`);
    this.#given.set(label, value);
  }

  /** Only a person's Restart sends a call again, and only one that failed or was never answered. */
  #call(entry: Timed, service: string, step: Activation | undefined): void {
    const doubt = this.#doubts.get(service);
    if (step && step.script.marks[step.done - 1]?.label === service) {
      this.#findings.count('call-made-again');
      const asked = doubt?.mayRepeat ?? false;
      this.#findings.expect('repeated', asked, () => `${this.#where(entry)}: nobody asked for it to be made again`);
    } else this.#mark(entry, step, service);
    this.#doubts.set(service, { unanswered: (doubt?.unanswered ?? 0) + 1, failed: false, mayRepeat: false });
  }
}
