/** A signature holds the hash of what was signed. Here that is made again from the place where the signature stands. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import { unitOfAnswer } from '../../engine/phase/answers.ts';
import type { Signature } from '../../engine/phase/io.ts';
import { phaseIdIn } from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { Database } from '../store/schema.ts';
import { journalEntries, siteEntries } from './entries.ts';

type Signed = Extract<BatchEntry, { type: 'command' | 'force' | 'answer' | 'countersign' }>;
type Signing = [meaning: string, subject: object];

/** What the journal has said of a prompt so far. */
interface Asked {
  text: string;
  answer?: Extract<BatchEntry, { type: 'answer' }>;
}

function covers({ hash }: Signature, subject: unknown): boolean {
  return hash === sha256(JSON.stringify(subject ?? null));
}

/** An answer may leave out its unit, and an acknowledgement its value. */
function answerings(phase: string, asked: Asked): Signing[] {
  const { text, answer } = asked;
  if (!answer) return [];
  const { prompt, value } = answer;
  const unit = unitOfAnswer(answer, text);
  return [{ value }, { value, unit }, ...(value === true ? [{}] : [])].map((given) => [
    'Answered a prompt',
    { phase, prompt, text, ...given },
  ]);
}

/** Every request that leads to this entry, in the form in which the routes sign it. Stored signatures fix that form. */
function signingsOf(run: string, entry: Signed, asked: Asked | undefined): Signing[] {
  const phase = entry.path ? phaseIdIn(run, entry.path) : run;
  if (entry.type === 'command') {
    const { command, value } = entry;
    const reasons = entry.reason ? [entry.reason] : [undefined, ''];
    // The first release did not record `resolve`.
    const resolves = entry.resolve ? [entry.resolve] : [undefined, 'Retry', 'Skip'];
    return [{ phase }, { batch: run }].flatMap((target) =>
      reasons.flatMap((reason) =>
        resolves.map((resolve): Signing => [`Commanded ${command}`, { ...target, command, reason, resolve, value }]),
      ),
    );
  }
  if (entry.type === 'force') {
    const { from, to, reason } = entry;
    return [
      ['Forced a transition', { phase, from, to, reason }],
      ['Moved the active step', { phase, from, to, reason }],
      ['Moved the active step', { phase, to, reason }],
    ];
  }
  if (!asked?.answer) return [];
  if (entry.type === 'answer') return answerings(phase, asked);
  const { value, signature } = asked.answer;
  const confirmed = { phase, prompt: entry.prompt, text: asked.text, value, user: signature.user };
  return [['Countersigned an answer', confirmed], ...answerings(phase, asked)];
}

/** The first release signed the value that stood in for a skipped call, but did not record it with the command. */
async function lacksSkippedValue(db: Database, run: string, entry: Signed): Promise<boolean> {
  if (entry.type !== 'command' || entry.resolve || entry.signature?.meaning !== 'Commanded Restart') return false;
  const skipped = await db
    .selectFrom('journal')
    .select('seq')
    .where('runId', '=', run)
    .where('entry', 'like', `%"at":"${entry.at}","text":"The call to % is skipped%`)
    .executeTakeFirst();
  return skipped !== undefined;
}

/** A later release names the parsed form of each version that it saves, and a run is never older than its versions. */
async function mayBeOfFirstRelease(db: Database, run: string): Promise<boolean> {
  const row = await db.selectFrom('runs').select(['kind', 'siteSeq']).where('id', '=', run).executeTakeFirst();
  if (row?.kind !== 'phase') return false;
  const later = await db
    .selectFrom('siteChain')
    .select('seq')
    .where('seq', '<', row.siteSeq)
    .where('entry', 'like', '%"documentHash":%')
    .limit(1)
    .executeTakeFirst();
  return later === undefined;
}

/** The first release also signed, and did not record, a command's `value` and a unit that the prompt did not have. */
function mayLackSignedField(entry: Signed, asked: Asked | undefined): boolean {
  const meaning = entry.signature?.meaning;
  if (entry.type === 'command')
    return meaning === `Commanded ${entry.command}` && !entry.resolve && entry.value === undefined;
  if (entry.type === 'force' || meaning !== 'Answered a prompt' || !asked) return false;
  return !(asked.answer && unitOfAnswer(asked.answer, asked.text));
}

/** Entries that say the same, such as two Restarts, have signatures that differ only in who signed and when. */
class Repeats {
  readonly #last = new Map<string, { signature: Signature; at: string }>();

  isOutOfPlace(signature: Signature, at: string): boolean {
    const last = this.#last.get(signature.hash);
    this.#last.set(signature.hash, { signature, at });
    if (!last || at <= last.at) return false;
    return (
      signature.at < last.signature.at || (signature.at === last.signature.at && signature.user === last.signature.user)
    );
  }
}

function misplaced({ user }: Signature): string {
  return `has a signature by ${user} that was given for something else`;
}

/** Of one run, or of all. */
export async function checkRunSignatures(db: Database, only?: string): Promise<string[]> {
  const faults: string[] = [];
  let current = { run: '', prompts: new Map<number, Asked>(), repeats: new Repeats() };
  for await (const { run, seq, entry } of journalEntries(db, ['signature', 'prompt'], only)) {
    if (run !== current.run) current = { run, prompts: new Map(), repeats: new Repeats() };
    if (entry.type === 'prompt') current.prompts.set(entry.prompt, { text: entry.text });
    if (!('signature' in entry) || !entry.signature) continue;
    const { signature } = entry;
    const asked = 'prompt' in entry ? current.prompts.get(entry.prompt) : undefined;
    if (asked && entry.type === 'answer') asked.answer = entry;
    const fits =
      signingsOf(run, entry, asked).some(
        ([meaning, subject]) => meaning === signature.meaning && covers(signature, subject),
      ) ||
      (await lacksSkippedValue(db, run, entry)) ||
      (mayLackSignedField(entry, asked) && (await mayBeOfFirstRelease(db, run)));
    if (!fits || current.repeats.isOutOfPlace(signature, entry.at))
      faults.push(`Run ${run}: journal entry ${seq} ${misplaced(signature)}`);
  }
  return faults;
}

export async function checkSiteSignatures(db: Database): Promise<string[]> {
  const faults: string[] = [];
  const repeats = new Repeats();
  for await (const { seq, entry } of siteEntries(db)) {
    if (!('signature' in entry) || !entry.signature) continue;
    const { signature, subject, at } = entry;
    if (!covers(signature, subject) || repeats.isOutOfPlace(signature, at))
      faults.push(`The site chain's entry ${seq} ${misplaced(signature)}`);
  }
  return faults;
}
