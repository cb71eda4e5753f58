/** The commands that work on a site's store, whether or not a server is running on it. */
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { z } from 'zod';
import {
  accountChange,
  accountName,
  addAccount,
  changeAccount,
  listUsers,
  newAccount,
  removeAccount,
  setPassword,
  unlockAccount,
} from '../accounts/accounts.ts';
import { createToken, listTokens, revokeTokens } from '../accounts/tokens.ts';
import { anyCase } from '../api/fields.ts';
import { parseOrFail } from '../api/problems.ts';
import { systemClock, timestamp } from '../clock.ts';
import { PERSON_ROLES, ROLES, type AccountTraits, type UserItem } from '../protocol/index.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { hasStore, openStore } from '../store/open.ts';
import { nameOfPlace, type Place } from '../store/place.ts';
import type { Act } from '../store/site-writes.ts';
import type { Store } from '../store/store.ts';

export function act(): Act {
  return { at: timestamp(systemClock), actor: 'command line' };
}

export async function withStore<Result>(
  { data, databaseUrl, config }: Flags,
  need: 'existing' | 'any',
  work: (store: Store, place: Place) => Promise<Result>,
): Promise<Result> {
  const place = loadSettings({ data, databaseUrl, config }, process.env);
  if (need === 'existing' && !(await hasStore(place)))
    throw new Error(`There is no Phaseline data in ${nameOfPlace(place)}`);
  const store = await openStore(place);
  try {
    return await work(store, place);
  } finally {
    await store.close();
  }
}

function printTable(rows: string[][]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}

async function alter(
  given: string,
  flags: Flags,
  change: (store: Store, name: string, act: Act) => Promise<void>,
): Promise<number> {
  await withStore(flags, 'existing', (store) => change(store, given.trim().toLowerCase(), act()));
  return 0;
}

export async function tokenCreate(given: string, flags: Flags & { role: string }): Promise<number> {
  const token = parseOrFail(z.object({ name: accountName, role: anyCase(ROLES) }), { name: given, role: flags.role });
  console.log(await withStore(flags, 'any', (store) => createToken(store, token.name, token.role, act())));
  return 0;
}

export async function tokenList(flags: Flags): Promise<number> {
  const tokens = await withStore(flags, 'existing', (store) => listTokens(store.reads));
  printTable(tokens.map(({ name, role, createdAt, createdBy }) => [name, role, createdAt ?? '', createdBy ?? '']));
  return 0;
}

export function tokenRevoke(name: string, flags: Flags): Promise<number> {
  return alter(name, flags, revokeTokens);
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
  const { role } = parseOrFail(z.object({ role: anyCase(PERSON_ROLES) }), flags);
  const account = parseOrFail(newAccount, { user, fullName: flags.fullName ?? user, password: await readPassword() });
  await withStore(flags, 'any', (store) => addAccount(store, account, role, act()));
  return 0;
}

function remarksOn({ disabled, lockedUntil, display, demo }: UserItem): string {
  return [disabled && 'disabled', lockedUntil && `locked until ${lockedUntil}`, display && 'display', demo && 'demo']
    .filter(Boolean)
    .join(', ');
}

export async function userList(flags: Flags): Promise<number> {
  const users = await withStore(flags, 'existing', (store) => listUsers(store.reads, act().at));
  printTable(users.map((item) => [item.user, item.role, item.fullName, remarksOn(item)]));
  return 0;
}

export function userChange(
  name: string,
  flags: Flags & Partial<Record<keyof AccountTraits, unknown>>,
): Promise<number> {
  const { role, fullName, display, disabled } = flags;
  const change = parseOrFail(accountChange, { role, fullName, display, disabled });
  return alter(name, flags, (store, user, by) => changeAccount(store, user, change, by));
}

export async function userPassword(name: string, flags: Flags): Promise<number> {
  const { password } = parseOrFail(newAccount.pick({ password: true }), { password: await readPassword() });
  return alter(name, flags, (store, user, by) => setPassword(store, { user, password }, by));
}

export function userUnlock(name: string, flags: Flags): Promise<number> {
  return alter(name, flags, unlockAccount);
}

export function userRemove(name: string, flags: Flags): Promise<number> {
  return alter(name, flags, removeAccount);
}
