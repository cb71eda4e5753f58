/** What departed from the recipe, from a batch's journal. Entries that come later never change an exception's `seq`. */
import type { AlarmKind, PhaseState, StateCommand } from '../../engine/documents/model.ts';
import { hasEnded } from '../../engine/phase/index.ts';
import type { BatchException, ExceptionKind, JournalItem } from '../protocol/index.ts';

export type Departure = Omit<BatchException, 'gap' | 'signOff'>;
type Entry<Type> = Extract<JournalItem, { type: Type }>;

const BY_ALARM: Record<AlarmKind, ExceptionKind> = {
  'control-gap': 'control-gap',
  interlock: 'interlock',
  timeout: 'timeout',
  'step-overdue': 'timeout',
  budget: 'timeout',
  'hold-condition': 'hold',
  'engine-stall': 'stall',
  'action-fault': 'fault',
  'guard-failure': 'fault',
  'outcome-unknown': 'fault',
  'posture-lost': 'fault',
  partition: 'partition',
  'job-control': 'fault',
};

const BY_COMMAND: Partial<Record<StateCommand | 'Advance', ExceptionKind>> = {
  Hold: 'hold',
  Pause: 'hold',
  Stop: 'stop',
  Abort: 'abort',
};

const BY_STATE: Partial<Record<PhaseState, ExceptionKind>> = {
  Holding: 'hold',
  Held: 'hold',
  Pausing: 'hold',
  Paused: 'hold',
  Restarting: 'hold',
  Stopping: 'stop',
  Stopped: 'stop',
  Aborting: 'abort',
  Aborted: 'abort',
};

const HOLD_LATER: readonly ExceptionKind[] = ['interlock', 'partition'];

/** The journal has a skipped call as a notice, and so only in words. */
const SKIPPED_CALL = /^The call to \S+ is skipped/;

class Reading {
  readonly found: Departure[] = [];
  /** The causes that keep the batch from running or, while it runs, the latest that yet may. */
  #causes: Departure[] = [];
  #interrupted = false;
  #started = false;
  #ended = false;
  #lastCommander: string | null = null;
  #modeChange: { departure: Departure; mode: string } | undefined;

  read(entry: JournalItem): void {
    if (entry.type === 'control-gap') this.#cause('control-gap', entry);
    else if (entry.type === 'alarm') this.#alarm(entry);
    else if (entry.type === 'command') this.#command(entry);
    else if (entry.type === 'state' && entry.path === undefined) this.#state(entry);
    else if (entry.type === 'mode') this.#mode(entry);
    else if (entry.type === 'refusal') this.#refusal(entry);
    else if (entry.type === 'force') this.#add('forced-step', entry).followed.push(entry);
    else if (entry.type === 'notice' && entry.recurs) this.#cause(BY_ALARM[entry.recurs], entry);
    else if (entry.type === 'notice' && SKIPPED_CALL.test(entry.text))
      this.#add('skipped-call', entry).actor = this.#lastCommander;
  }

  #add(kind: ExceptionKind, entry: JournalItem): Departure {
    const { seq, at, text, path = null } = entry;
    const departure = { seq, at, kind, text, path, actor: 'actor' in entry ? entry.actor : null, followed: [] };
    this.found.push(departure);
    return departure;
  }

  #cause(kind: ExceptionKind, entry: JournalItem): void {
    // A partition's alarm comes while it lasts, and its gap and its hold only when it is over.
    if (!this.#interrupted) this.#causes = this.#causes.filter((cause) => cause.kind === 'partition');
    this.#causes.push(this.#add(kind, entry));
  }

  #follow(entry: JournalItem): void {
    for (const { followed } of this.#causes) followed.push(entry);
  }

  #alarm(entry: Entry<'alarm'>): void {
    // A gap's alarm only repeats the gap's own entry.
    if (entry.kind === 'control-gap') return;
    const latest = this.#causes.at(-1);
    if (entry.kind === 'outcome-unknown' && latest?.kind === 'control-gap' && latest.at === entry.at)
      latest.followed.push(entry);
    else if (entry.kind === 'engine-stall') this.#add('stall', entry);
    else this.#cause(BY_ALARM[entry.kind], entry);
  }

  #command(entry: Entry<'command'>): void {
    const { command, actor } = entry;
    this.#lastCommander = actor;
    if (command === 'Start') {
      // The batch starts each of its phases with a command too.
      if (entry.path !== undefined) return;
      if (this.#started) this.#add('rerun', entry);
      [this.#started, this.#ended] = [true, false];
      return;
    }
    const latest = this.#causes.at(-1);
    // The step that an interlock leads to often gives the command that the interlock is there for.
    const ofInterlock = latest?.kind === 'interlock' && latest.text.includes(`${actor.replace(/^step /, ' to ')}:`);
    if (this.#interrupted || ofInterlock) this.#follow(entry);
    const kind = BY_COMMAND[command];
    if (kind && !(ofInterlock && actor.startsWith('step "'))) this.#cause(kind, entry);
  }

  #state(entry: Entry<'state'>): void {
    const kind = BY_STATE[entry.state];
    if (kind && !this.#interrupted) {
      // Any other cause that did not hold at once is past.
      this.#causes = this.#causes.filter((cause) => cause.at === entry.at || HOLD_LATER.includes(cause.kind));
      if (this.#causes.length === 0) this.#cause(kind, entry);
      this.#interrupted = true;
    }
    if (this.#interrupted) this.#follow(entry);
    this.#ended ||= hasEnded(entry.state);
    if (!kind || hasEnded(entry.state)) [this.#causes, this.#interrupted] = [[], false];
  }

  #mode(entry: Entry<'mode'>): void {
    const { mode, at } = entry;
    const latest = this.#modeChange;
    // A batch hands its mode down to the open phase, and both record it.
    const handedDown = latest?.mode === mode && latest.departure.at === at && latest.departure.path === null;
    if (mode === 'Automatic' || handedDown) latest?.departure.followed.push(entry);
    else if (!this.#ended) this.#modeChange = { departure: this.#add('mode', entry), mode };
  }

  /** What is refused after the end cannot have touched the lot, and must not reopen a review that is done. */
  #refusal(entry: Entry<'refusal'>): void {
    if (this.#ended) return;
    if (entry.request === 'result') this.#add('refused-result', entry);
    else if (entry.request === 'answer' || entry.request === 'countersign') this.#add('refused-answer', entry);
  }
}

/** One for each cause, oldest first. */
export function exceptionsOf(journal: Iterable<JournalItem>): Departure[] {
  const reading = new Reading();
  for (const entry of journal) reading.read(entry);
  return reading.found;
}
