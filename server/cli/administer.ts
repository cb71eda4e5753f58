/** The commands that work on a data folder, whether or not a server is running on it. */
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { z } from 'zod';
import { accountName, addAccount, createToken, newAccount } from '../accounts/accounts.ts';
import { parseOrFail } from '../api/problems.ts';
import { systemClock, timestamp } from '../clock.ts';
import { ROLES } from '../protocol/index.ts';
import { verifyChains } from '../records/verify.ts';
import { loadSettings, type Flags } from '../settings.ts';
import type { Act } from '../store/site-writes.ts';
import { databaseFile, openSqliteStore } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';

function act(): Act {
  return { at: timestamp(systemClock), actor: 'command line' };
}

async function withStore<Result>(
  { data, config }: Flags,
  need: 'existing' | 'any',
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const folder = loadSettings({ data, config }, process.env).data;
  if (need === 'existing' && !existsSync(databaseFile(folder)))
    throw new Error(`There is no Phaseline data in ${folder}`);
  const store = await openSqliteStore(folder);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

const role = z.string().toLowerCase().pipe(z.enum(ROLES));

export async function tokenCreate(given: string, flags: Flags & { role: string }): Promise<number> {
  const token = parseOrFail(z.object({ name: accountName, role }), { name: given, role: flags.role });
  console.log(await withStore(flags, 'any', (store) => createToken(store, token.name, token.role, act())));
  return 0;
}

export async function tokenRevoke(name: string, flags: Flags): Promise<number> {
  const revoked = await withStore(flags, 'existing', (store) => store.write('revokeTokens', name.toLowerCase(), act()));
  if (!revoked) throw new Error(`There is no token named ${name}`);
  return 0;
}

/** From the terminal without echo, or the first line of a pipe. An argument would show in the list of processes. */
async function readPassword(): Promise<string> {
  const terminal = process.stdin.isTTY;
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: silent, terminal });
  if (terminal) process.stderr.write('Password: ');
  let password = '';
  for await (password of lines) break;
  lines.close();
  if (terminal) process.stderr.write('\n');
  return password;
}

export async function userAdd(user: string, flags: Flags & { role: string; fullName?: string }): Promise<number> {
  const person = z.object({
    role: z
      .string()
      .toLowerCase()
      .pipe(z.enum(ROLES).exclude(['system'])),
  });
  const given = parseOrFail(person, flags);
  const account = parseOrFail(newAccount, { user, fullName: flags.fullName ?? user, password: await readPassword() });
  await withStore(flags, 'any', (store) => addAccount(store, account, given.role, act()));
  return 0;
}

export async function userRemove(name: string, flags: Flags): Promise<number> {
  const removed = await withStore(flags, 'existing', (store) =>
    store.write('removeAccount', name.toLowerCase(), act()),
  );
  if (!removed) throw new Error(`There is no user named ${name}`);
  return 0;
}

export async function verify(flags: Flags & { anchor?: string }): Promise<number> {
  const anchor = flags.anchor?.trim().toLowerCase();
  const result = await withStore(flags, 'existing', (store) => verifyChains(store.reads, anchor));
  for (const fault of result.faults) console.log(`${fault}.`);
  if (result.faults.length > 0) return 1;
  console.log(
    `The chains are intact. Runs: ${result.runs}. Journal entries: ${result.journalEntries}. Site entries: ${result.siteEntries}.`,
  );
  if (result.siteEntries > 0) console.log(`Anchor: ${result.head}`);
  return 0;
}
