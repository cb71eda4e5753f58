/** The oracle knows the product only by what it stores, sends, shows and answers. It runs none of the engine's code. */
import type { BatchEntry } from '../../../engine/batch/index.ts';
import type { Effect, PhaseStatus, Request, TagImage } from '../../../engine/phase/index.ts';
import type { Disk } from '../disk.ts';
import type { Findings } from '../findings.ts';
import type { Timeline } from '../timeline.ts';

/** `atMs` is the true time at which it was made. */
export type Entry = BatchEntry & { atMs: number; hash: string };

/** What has been durable of a run, and what it has sent. */
export interface RunRecord {
  id: string;
  lot: string;
  kind: 'phase' | 'batch';
  state: string;
  journal: Entry[];
  sent: { effect: Effect; atMs: number }[];
}

export interface Asked {
  lot: string;
  actor: string;
  kind: Request['kind'] | 'create';
}

type Answer = 'accepted' | 'refused' | 'vetoed' | 'not done';

/** The part of a stored run that names the writes it has under way. */
interface StoredRun {
  writes?: { seq: number; address: string; value: unknown }[];
  phase?: StoredRun | null;
}

/** Who made it happen, if it records a request that was accepted. */
function authorOf(entry: Entry): string | undefined {
  if (entry.type === 'answer' || entry.type === 'countersign') return entry.signature.user;
  return entry.type !== 'refusal' && 'actor' in entry ? entry.actor : undefined;
}

/** Judges each thing that leaves the server against what is durable at that very moment. */
export class Ledger {
  /** In the order of their creation. */
  readonly runs: RunRecord[] = [];
  readonly #disk: Disk;
  readonly #timeline: Timeline;
  readonly #findings: Findings;
  /** By address, in the order of sending. */
  readonly #writes = new Map<string, { run: RunRecord; value: unknown; atMs: number }[]>();
  readonly #answers = new Map<Asked, Answer>();

  constructor(disk: Disk, timeline: Timeline, findings: Findings) {
    this.#disk = disk;
    this.#timeline = timeline;
    this.#findings = findings;
  }

  /** After every transaction. */
  catchUp(): void {
    const rows = this.#disk.rows<Pick<RunRecord, 'id' | 'lot' | 'kind' | 'state'>>(
      'select id, lotId as lot, kind, state from runs order by siteSeq',
    );
    for (const row of rows) {
      let run = this.runs.find(({ id }) => id === row.id);
      if (!run) this.runs.push((run = { ...row, journal: [], sent: [] }));
      run.state = row.state;
      const fresh = this.#disk.rows<{ entry: string; hash: string }>(
        'select entry, hash from journal where runId = ? and seq > ? order by seq',
        run.id,
        run.journal.at(-1)?.seq ?? 0,
      );
      for (const { entry: text, hash } of fresh) {
        const entry = JSON.parse(text) as BatchEntry;
        const atMs = this.#timeline.trueTimeOf(entry.at);
        run.journal.push({ ...entry, atMs, hash });
        const said = entry.type === 'refusal' ? entry.actor : entry.text;
        this.#findings.note(`${run.lot} #${entry.seq} at ${atMs} ${entry.path ?? '-'} ${entry.type}: ${said}`);
      }
    }
  }

  sent(id: string, effect: Exclude<Effect, { kind: 'read' }>): void {
    const findings = this.#findings;
    const run = this.runs.find((each) => each.id === id);
    const what = effect.kind === 'write' ? `${effect.address} := ${effect.value}` : effect.service;
    if (!run) return findings.fail('effect-before-commit', `A run that is not stored sent ${what}`);
    findings.note(`${run.lot} sends ${what}`);
    const again = run.sent.some((earlier) => earlier.effect.seq === effect.seq);
    findings.expect('repeated', !again, () => `${run.lot} sent its effect ${effect.seq} twice, now as ${what}`);
    const atMs = this.#timeline.nowMs;
    run.sent.push({ effect, atMs });
    if (effect.kind === 'write')
      this.#writes.set(effect.address, [
        ...(this.#writes.get(effect.address) ?? []),
        { run, value: effect.value, atMs },
      ]);
    const stored = effect.kind === 'write' ? this.#hasWrite(id, effect) : this.#hasCall(run, effect.service);
    findings.expect('effect-before-commit', stored, () => `${run.lot} sent ${what}, which the store does not have`);
  }

  #hasWrite(id: string, { seq, address, value }: Extract<Effect, { kind: 'write' }>): boolean {
    const [row] = this.#disk.rows<{ run: string }>('select run from runs where id = ?', id);
    const stored = JSON.parse(row?.run ?? '{}') as StoredRun;
    const { writes = [] } = stored.phase ?? stored;
    return writes.some((write) => write.seq === seq && write.address === address && write.value === value);
  }

  #hasCall({ journal, sent }: RunRecord, service: string): boolean {
    const recorded = journal.filter((entry) => entry.type === 'call' && entry.service === service);
    return sent.filter(({ effect }) => effect.kind === 'call' && effect.service === service).length <= recorded.length;
  }

  /** A simulated unit dies with the process. Each output must come back as its last confirmed write left it, or a later one. */
  restored(tags: TagImage): void {
    for (const [address, writes] of this.#writes) {
      const confirmed = writes.findLastIndex(({ run, value, atMs }) =>
        run.journal.some(
          (each) => each.type === 'write' && !each.failure && each.value === value && each.atMs === atMs,
        ),
      );
      if (confirmed < 0) continue;
      const reading = tags.read(address);
      const kept = reading.good && writes.slice(confirmed).some(({ value }) => value === reading.value);
      this.#findings.expect('input-lost', kept, () => `${address} came back without a write that was confirmed`);
    }
  }

  /** A screen is an effect too. */
  shown({ lot, kind, journal }: RunRecord, status: Pick<PhaseStatus, 'state' | 'prompts'>, journalSeq: number): void {
    const past = journal.slice(0, journalSeq);
    const last = past.findLast(({ type, path }) => type === 'state' && (kind === 'phase' || path === undefined));
    const asked = ({ number }: { number: number }): boolean =>
      past.some((entry) => entry.type === 'prompt' && entry.prompt === number);
    const state = last?.type === 'state' ? last.state : 'Idle';
    this.#findings.expect(
      'effect-before-commit',
      past.length === journalSeq && status.state === state && status.prompts.every(asked),
      () => `${lot} was shown as ${status.state} at entry ${journalSeq}, which is not what the store has`,
    );
  }

  answered(asked: Asked, answer: Answer): void {
    this.#findings.note(`${asked.lot} ${asked.actor} hears: ${answer}`);
    this.#answers.set(asked, answer);
    if (answer !== 'accepted' && answer !== 'refused') return;
    const text = (): string => `${asked.actor} was answered before the ${asked.kind} for ${asked.lot} was stored`;
    this.#findings.expect('effect-before-commit', this.#hasReceipt(asked), text);
  }

  #hasReceipt({ actor }: Asked): boolean {
    return this.#disk.rows('select key from receipts where key = ?', actor).length > 0;
  }

  /** At the end: what was accepted is on the record, and what was turned down is not. */
  checkAnswers(): void {
    const authors = new Set(this.runs.flatMap(({ lot, journal }) => journal.map((each) => `${lot} ${authorOf(each)}`)));
    for (const [asked, answer] of this.#answers) {
      const { lot, actor, kind } = asked;
      const recorded = authors.has(`${lot} ${actor}`);
      // Setting the mode that a run has already leaves no entry.
      const holds = answer === 'accepted' ? (recorded || kind === 'mode') && this.#hasReceipt(asked) : !recorded;
      const text = (): string => `${actor} heard "${answer}" of the ${kind} for ${lot}, and the record says otherwise`;
      this.#findings.expect('input-lost', holds, text);
    }
  }
}
