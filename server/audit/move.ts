/** Takes a site from its data folder to PostgreSQL, so that afterwards it can run there and nowhere else. */
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { messageOf } from '../failure.ts';
import type { Verification } from '../records/verify.ts';
import { appendToSiteChain } from '../store/chain.ts';
import { commitFile, copyToPostgres, inSqliteFile } from '../store/copy.ts';
import { migrate, MOVED } from '../store/migrations.ts';
import { nameOfDatabase, type Place } from '../store/place.ts';
import { writePostgresAlone } from '../store/postgres.ts';
import type { Database } from '../store/schema.ts';
import type { Act } from '../store/site-writes.ts';
import { databaseFile, lockDataFolder } from '../store/sqlite.ts';
import { verifySite } from './verify.ts';

/** A move that was cut short just before its end may be made again, but only to the same place. */
async function reopen(sqlite: Database, target: string): Promise<void> {
  if (!(await sqlite.deleteFrom('schemaVersions').where('version', '=', MOVED).executeTakeFirst()).numDeletedRows)
    return;
  const [earlier] = (await sql<{ target: string }>`select target from "movedTo"`.execute(sqlite)).rows;
  if (earlier?.target !== target) throw new Error(`it was moved to ${earlier?.target} already`);
  await sql`drop table "movedTo"`.execute(sqlite);
}

async function retire(sqlite: Database, target: string): Promise<void> {
  await sqlite.insertInto('schemaVersions').values({ version: MOVED }).execute();
  await sql`create table "movedTo" as select ${target} as target`.execute(sqlite);
  await commitFile(sqlite);
}

/** Faults that the site had before come along, and are in the result. */
export async function moveSite({ data, databaseUrl }: Required<Place>, act: Act): Promise<Verification> {
  const target = nameOfDatabase(databaseUrl);
  if (!existsSync(databaseFile(data))) throw new Error(`There is no Phaseline data in ${data}`);
  const unlock = lockDataFolder(data);
  let advice = '';
  try {
    return await inSqliteFile(databaseFile(data), async (sqlite) => {
      await reopen(sqlite, target);
      await migrate(sqlite);
      return writePostgresAlone(databaseUrl, async (postgres) => {
        await copyToPostgres(sqlite, postgres);
        const found = await verifySite(postgres);
        const before = found.faults.length > 0 ? (await verifySite(sqlite)).faults : [];
        if (!isDeepStrictEqual(found.faults.toSorted(), before.toSorted()))
          throw new Error(`the copy is not like the original. ${found.faults.find((each) => !before.includes(each))}`);
        await appendToSiteChain(postgres, { ...act, type: 'move', target });
        // The folder goes first: a crash between the two commits must leave no site rather than two.
        await retire(sqlite, target);
        advice = '. Run the same command again';
        return found;
      });
    });
  } catch (cause) {
    throw new Error(`Cannot move ${data} to ${target}: ${messageOf(cause)}${advice}`, { cause });
  } finally {
    unlock();
  }
}
