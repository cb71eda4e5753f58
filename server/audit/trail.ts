/** The trail is read from the chains themselves. With no copy in between, what it shows is what `verify` checks. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import { ACTOR as THE_BATCH } from '../../engine/batch/sequence.ts';
import type { AuditFilter, AuditItem, Page } from '../protocol/index.ts';
import { toPage, type Paging } from '../records/page.ts';
import { SITE } from '../store/chain.ts';
import type { Database } from '../store/schema.ts';
import { journalEntries, siteEntries } from './entries.ts';
import { wordsFor } from './site-words.ts';

export type TrailQuery = AuditFilter & Paging<string>;

const THE_ENGINE = '(the engine)';

/** Undefined for what the engine did by itself. A control gap is listed all the same, whatever its verdict. */
function actorIn(entry: BatchEntry): string | undefined {
  if (entry.type === 'control-gap') return THE_ENGINE;
  if ('actor' in entry) return entry.actor;
  return 'signature' in entry ? entry.signature.user : undefined;
}

/** The area `runs` is the journals, and every other is in the site chain, so one area needs only one of them. */
async function* candidates(db: Database, { area: only, run: onlyRun }: AuditFilter): AsyncGenerator<AuditItem> {
  const rows = await db.selectFrom('runs').select(['id', 'kind', 'template', 'lotId']).execute();
  const runs = new Map(rows.map((run) => [run.id, run]));
  for await (const { seq, entry } of only === 'runs' ? [] : siteEntries(db)) {
    const words = wordsFor(entry);
    if (!words) continue;
    const { at, actor, type } = entry;
    const { area, text, refused = false, run = '' } = words;
    const signature = ('signature' in entry && entry.signature) || null;
    yield { at, actor, area, type, refused, text, run: runs.get(run) ?? null, signature, chain: SITE, seq };
  }
  if (only !== undefined && only !== 'runs') return;
  for await (const { run, seq, entry } of journalEntries(db, ['actor', 'signature', 'gap'], onlyRun)) {
    const actor = actorIn(entry);
    if (actor === undefined || actor === THE_BATCH) continue;
    const { at, type, path } = entry;
    const text = path ? `${entry.text} (in ${path})` : entry.text;
    const signature = ('signature' in entry && entry.signature) || null;
    const refused = type === 'refusal';
    yield { at, actor, area: 'runs', type, refused, text, run: runs.get(run) ?? null, signature, chain: run, seq };
  }
}

function matches(item: AuditItem, { actor, area, refused, run, search, from, to }: AuditFilter): boolean {
  const searched = [item.text, item.actor, item.signature?.fullName, item.run?.lotId, item.run?.template];
  return (
    (actor === undefined || [item.actor, item.signature?.user].includes(actor)) &&
    (area === undefined || item.area === area) &&
    (refused === undefined || item.refused === refused) &&
    (run === undefined || item.run?.id === run) &&
    (from === undefined || item.at >= from) &&
    (to === undefined || item.at < to) &&
    (search === undefined || searched.join('\n').toLowerCase().includes(search.toLowerCase()))
  );
}

/** Sorts by time, and is unique. */
function positionOf({ at, chain, seq }: AuditItem): string {
  return `${at}_${chain}_${String(seq).padStart(12, '0')}`;
}

/** Newest first. However long the chains are, no more than two pages are held. */
export async function readTrail(db: Database, { after, limit, ...filter }: TrailQuery): Promise<Page<AuditItem>> {
  let found: { position: string; item: AuditItem }[] = [];
  const newest = (): typeof found => found.sort((a, b) => (a.position < b.position ? 1 : -1)).slice(0, limit + 1);
  for await (const item of candidates(db, filter)) {
    const position = positionOf(item);
    if ((after === undefined || position < after) && matches(item, filter)) found.push({ position, item });
    if (found.length > 2 * limit) found = newest();
  }
  return toPage(
    newest(),
    limit,
    ({ position }) => position,
    ({ item }) => item,
  );
}
