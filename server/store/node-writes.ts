/** The transactions by which the nodes of a cluster keep their leases, take turns and pass requests on. */
import { knownSchema } from './migrations.ts';
import type { LetterRow, NodeRow } from './node-schema.ts';
import type { Database } from './schema.ts';

export interface Renewal {
  node: string;
  /** The turns that it has or is asking for. Any other is left over from a release that failed. */
  turns: string[];
  /** Nodes to expel, unless their beat has moved after all. */
  silent: Pick<NodeRow, 'id' | 'beat'>[];
}

/** Whatever it took and has not committed is for the run's owner to take again. */
async function returnLetters(db: Database, node: string): Promise<void> {
  await db.updateTable('letters').set({ taker: null }).where('taker', '=', node).execute();
}

/** At a start, and again after each failure of the store. */
export async function joinCluster(db: Database, node: Pick<NodeRow, 'id' | 'roles' | 'url'>): Promise<void> {
  await knownSchema(db);
  await db
    .insertInto('nodes')
    .values({ ...node, beat: 0, leaving: 0 })
    .onConflict((conflict) => conflict.column('id').doUpdateSet((row) => ({ beat: row('nodes.beat', '+', 1) })))
    .execute();
  await returnLetters(db, node.id);
}

export async function beginToLeave(db: Database, node: string): Promise<void> {
  await db.updateTable('nodes').set({ leaving: 1 }).where('id', '=', node).execute();
}

/** Its runs and units name an owner that is gone, and so are anybody's. */
export async function removeNode(db: Database, node: string): Promise<void> {
  await db.deleteFrom('nodes').where('id', '=', node).execute();
  await db.deleteFrom('turns').where('node', '=', node).execute();
  await db.deleteFrom('letters').where('sender', '=', node).execute();
  await returnLetters(db, node);
}

/** Gives all nodes as they are afterwards, or null if this one has been expelled. */
export async function renewNode(db: Database, { node, turns, silent }: Renewal): Promise<NodeRow[] | null> {
  // A node of a later release may have changed the tables, and then this one must let its lease lapse.
  await knownSchema(db);
  const { numUpdatedRows } = await db
    .updateTable('nodes')
    .set((row) => ({ beat: row('beat', '+', 1) }))
    .where('id', '=', node)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return null;
  const own = db.deleteFrom('turns').where('node', '=', node);
  await (turns.length > 0 ? own.where('key', 'not in', turns) : own).execute();
  const nodes = await db.selectFrom('nodes').selectAll().execute();
  const expelled = nodes.filter(({ id, beat }) => silent.some((each) => each.id === id && each.beat === beat));
  for (const { id } of expelled) await removeNode(db, id);
  return nodes.filter((row) => !expelled.includes(row));
}

export async function isMember(db: Database, node: string): Promise<boolean> {
  return (await db.selectFrom('nodes').select('id').where('id', '=', node).executeTakeFirst()) !== undefined;
}

/** False while another node has it, or if this one has been expelled, as nothing would then ever end its turn. */
export async function takeTurn(db: Database, key: string, node: string): Promise<boolean> {
  const taken = await db
    .insertInto('turns')
    .columns(['key', 'node'])
    .expression((query) =>
      query
        .selectFrom('nodes')
        .select([query.val(key).as('key'), 'id'])
        .where('id', '=', node),
    )
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ node }).where('turns.node', '=', node))
    .returning('key')
    .executeTakeFirst();
  return taken !== undefined;
}

export async function endTurn(db: Database, key: string, node: string): Promise<void> {
  await db.deleteFrom('turns').where('key', '=', key).where('node', '=', node).execute();
}

export async function postLetter(db: Database, letter: LetterRow): Promise<void> {
  await db.insertInto('letters').values(letter).execute();
}

/** Gives those that nobody has, and that have not been carried out. */
export function takeLetters(db: Database, ids: string[], taker: string, at: string): Promise<LetterRow[]> {
  const receipts = db.selectFrom('receipts').select('key').where('expiresAt', '>', at);
  return db
    .updateTable('letters')
    .set({ taker })
    .where('id', 'in', ids)
    .where('taker', 'is', null)
    .where('answer', 'is', null)
    .where((row) => row.not(row.exists(receipts.where('key', '=', row.ref('letters.receipt')))))
    .returningAll()
    .execute();
}

/** With null, it is given back unanswered. */
export async function answerLetter(db: Database, id: string, taker: string, answer: string | null): Promise<void> {
  await db
    .updateTable('letters')
    .set(answer === null ? { taker: null } : { answer })
    .where('id', '=', id)
    .where('taker', '=', taker)
    .execute();
}

/** True if nobody had it, so that it has either been carried out already, or never will be. */
export async function removeLetter(db: Database, id: string): Promise<boolean> {
  const removed = await db.deleteFrom('letters').where('id', '=', id).returning('taker').executeTakeFirst();
  return removed?.taker === null;
}
