/** The queue of control gaps, and the evidence on one. */
import { LIMITS } from '../../engine/limits.ts';
import { hasEnded } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { GapRuling, JournalItem, Page, RuledGap } from '../protocol/index.ts';
import { listControlGaps, readJournal, type GapFilter } from '../records/runs.ts';
import { gapId } from '../host/journal-records.ts';
import { splitPhaseId } from '../protocol/index.ts';
import type { Database } from '../store/schema.ts';
import { actsOn, damageIn, intact, type SignedAct } from './acts.ts';

const FOLLOWING: readonly JournalItem['type'][] = ['state', 'command', 'alarm', 'step', 'force', 'notice'];

function rulingIn({ kind, signed }: SignedAct): GapRuling | [] {
  return signed && kind !== 'sign-off' && kind !== 'release' ? { ruling: kind, ...signed } : [];
}

export async function listRuledGaps(db: Database, filter: GapFilter): Promise<Page<RuledGap>> {
  const { items, next } = await listControlGaps(db, filter);
  const runs = new Set(items.map(({ phase }) => splitPhaseId(phase).run));
  const byGap = new Map<string, SignedAct[]>(items.map(({ id }) => [id, []]));
  for (const act of await actsOn(db, [...runs])) byGap.get(gapId(act.runId, act.seq))?.push(act);
  const ruled = items.map((gap) => {
    const acts = byGap.get(gap.id) ?? [];
    const open = !acts.some(({ kind }) => kind === 'accept' || kind === 'reject');
    return { ...gap, rulings: acts.flatMap(rulingIn), open, ...damageIn(acts) };
  });
  return { items: ruled, next };
}

export async function findGap(db: Database, id: string): Promise<RuledGap> {
  const [gap] = (await listRuledGaps(db, { id, limit: 1 })).items;
  if (!gap) throw new Failure('not-found', `There is no control gap ${id}`);
  return intact(gap);
}

function goesOnOrEnds(entry: JournalItem): boolean {
  if (entry.type === 'step') return entry.chart === 'actionChart';
  return entry.type === 'state' && (entry.state === 'Running' || hasEnded(entry.state));
}

export async function whatFollowed(db: Database, { phase, seq }: RuledGap): Promise<JournalItem[]> {
  const { items } = await readJournal(db, phase, { after: seq, limit: LIMITS.itemsPerPage });
  const followed: JournalItem[] = [];
  for (const entry of items) {
    if (entry.type === 'control-gap') break;
    if (entry.type === 'alarm' && entry.kind === 'control-gap') continue;
    if (FOLLOWING.includes(entry.type)) followed.push(entry);
    if (goesOnOrEnds(entry)) break;
  }
  return followed;
}
