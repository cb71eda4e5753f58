import { expect, onTestFinished, test } from 'vitest';
import { timestamp } from '../clock.ts';
import type { Failure } from '../failure.ts';
import type { Role } from '../protocol/index.ts';
import { openStore } from '../store/open.ts';
import { temporaryPlace } from '../testing/places.ts';
import { Rig, SIGNATURE } from '../testing/rig.ts';
import { VirtualClock } from '../virtual-clock.ts';
import {
  addAccount,
  addDemoAccounts,
  changeAccount,
  listUsers,
  removeAccount,
  setPassword,
  unlockAccount,
} from './accounts.ts';
import { Authenticator, SESSION_MS, type Secret } from './authenticator.ts';

const MINUTE_MS = 60_000;
const POLICY = { lockAfter: 3, lockForMs: 30 * MINUTE_MS, idleMs: 15 * MINUTE_MS };
const PASSWORD = 'long enough';
const ACT = { at: '', actor: 'admin' };

function person(user: string) {
  return { user, fullName: 'Night Shift', password: PASSWORD };
}

/** A store with these accounts. Each use of `door()` is a new process's, so that only what is stored carries over. */
async function siteWith(accounts: Record<string, Role>) {
  const store = await openStore(await temporaryPlace());
  onTestFinished(() => store.close());
  const clock = new VirtualClock(Date.UTC(2026, 0, 1));
  for (const [user, role] of Object.entries(accounts)) await addAccount(store, person(user), role, ACT);
  const door = () => new Authenticator(store, clock, POLICY);
  return {
    store,
    clock,
    door,
    async signIn(user: string, holder?: 'program'): Promise<Secret> {
      return { kind: 'session', text: (await door().logIn({ user, password: PASSWORD }, 'here', holder)).secret };
    },
    async tries(user: string, ...passwords: string[]): Promise<string[]> {
      const outcomes = [];
      for (const password of passwords) {
        const attempt = door().logIn({ user, password }, 'here');
        outcomes.push(
          await attempt.then(
            () => 'in',
            (failure: Failure) => failure.code,
          ),
        );
      }
      return outcomes;
    },
    open: (...secrets: Secret[]) => Promise.all(secrets.map(async (secret) => Boolean(await door().identify(secret)))),
    async entries(type: string) {
      const rows = await store.reads.selectFrom('siteChain').select('entry').orderBy('seq').execute();
      return rows.map(({ entry }) => JSON.parse(entry)).filter((entry) => entry.type === type);
    },
  };
}

test('wrong passwords in a row lock an account until an unlock or the time is over, and end no session', async () => {
  const site = await siteWith({ night: 'operator' });
  const [wrong, locked] = ['wrong-password', 'account-locked'];
  const session = await site.signIn('night');
  expect(await site.tries('night', 'a', 'b', PASSWORD, 'c', 'd', PASSWORD)).toEqual([
    wrong,
    wrong,
    'in',
    wrong,
    wrong,
    'in',
  ]);
  expect(await site.tries('Night', 'a', 'b', 'c', 'd', PASSWORD)).toEqual([wrong, wrong, wrong, locked, locked]);
  expect(await listUsers(site.store.reads, timestamp(site.clock))).toMatchObject([
    { lockedUntil: '2026-01-01T00:30:00.000Z' },
  ]);
  expect(await site.open(session)).toEqual([true]);
  const signing = {
    principal: { via: 'session' },
    address: 'here',
    meaning: '',
    subject: {},
    needs: 'operate',
  } as const;
  await expect(site.door().sign(person('night'), signing)).rejects.toThrow('Wait 30 min');

  await unlockAccount(site.store, 'night', ACT);
  expect(await site.tries('night', PASSWORD, 'a', 'b', 'c')).toEqual(['in', wrong, wrong, wrong]);
  site.clock.jump(POLICY.lockForMs - 1);
  expect(await site.tries('night', PASSWORD)).toEqual([locked]);
  site.clock.jump(1);
  expect(await site.tries('night', 'a', PASSWORD)).toEqual([wrong, 'in']);
  expect(await site.entries('account-locked')).toHaveLength(2);

  await addDemoAccounts(site.store, ACT);
  expect(await site.tries('operator', 'a', 'b', 'c', 'demo')).toEqual([wrong, wrong, wrong, 'in']);
});

test('idleness ends a session that was only polled, and never that of a program or a display', async () => {
  const site = await siteWith({ night: 'operator', wall: 'viewer' });
  const [polled, used] = [await site.signIn('night'), await site.signIn('night')];
  const [program, display] = [await site.signIn('night', 'program'), await site.signIn('wall')];
  await changeAccount(site.store, 'wall', { display: true }, ACT);

  site.clock.jump(14 * MINUTE_MS);
  expect(await site.door().identify(polled)).toMatchObject({ idle: { leftMs: MINUTE_MS } });
  await site.door().noteActivity((await site.door().identify(used))!);
  site.clock.jump(MINUTE_MS);
  expect(await site.open(polled, polled, used, program, display)).toEqual([false, false, true, true, true]);
  expect(await site.entries('idle-logout')).toMatchObject([{ actor: 'night' }]);

  site.clock.jump(SESSION_MS);
  await site.store.write('sweepExpired', timestamp(site.clock));
  expect(await site.open(used, program, display)).toEqual([false, false, true]);
  await expect(changeAccount(site.store, 'wall', { role: 'admin' }, ACT)).rejects.toThrow('viewer or operator');
  await changeAccount(site.store, 'wall', { display: false }, ACT);
  expect(await site.open(display)).toEqual([false]);
});

test('making an account a display does not revive a session that has expired', async () => {
  const site = await siteWith({ wall: 'viewer' });
  const expired = await site.signIn('wall');
  site.clock.jump(SESSION_MS);
  await changeAccount(site.store, 'wall', { display: true }, { ...ACT, at: timestamp(site.clock) });
  expect(await site.open(expired)).toEqual([false]);
});

test('a new role, disabling and a new password end sessions, and a new full name does not', async () => {
  const site = await siteWith({ night: 'operator' });
  const { store } = site;
  const survives = async (change: () => Promise<void>) => {
    const session = await site.signIn('night');
    await change();
    return (await site.open(session))[0];
  };
  expect(await survives(() => changeAccount(store, 'night', { fullName: 'Late Shift', role: 'operator' }, ACT))).toBe(
    true,
  );
  expect(await survives(() => changeAccount(store, 'night', { role: 'viewer' }, ACT))).toBe(false);
  expect(await survives(() => setPassword(store, person('night'), ACT))).toBe(false);
  expect(await survives(() => changeAccount(store, 'night', { disabled: true }, ACT))).toBe(false);
  expect(await site.tries('night', PASSWORD)).toEqual(['account-locked']);
  await changeAccount(store, 'night', { disabled: false }, ACT);
  expect((await site.entries('account-changed')).slice(0, 2).map(({ from, to }) => [from, to])).toEqual([
    [{ fullName: 'Night Shift' }, { fullName: 'Late Shift' }],
    [{ role: 'operator' }, { role: 'viewer' }],
  ]);

  const [here, elsewhere] = [await site.signIn('night'), await site.signIn('night')];
  const principal = (await site.door().identify(here))!;
  const change = (password: string) =>
    site.door().changePassword(principal, { password, newPassword: 'longer still' }, '');
  await expect(change('mistyped')).rejects.toThrow('current password is wrong');
  await change(PASSWORD);
  expect(await site.open(here, elsewhere)).toEqual([true, false]);
  expect(await site.tries('night', PASSWORD, 'longer still')).toEqual(['wrong-password', 'in']);
});

test('one admin always remains, even when two step down at once', async () => {
  const { store } = await siteWith({ first: 'admin', second: 'admin' });
  const outcomes = await Promise.allSettled(
    ['first', 'second'].map((user) => changeAccount(store, user, { disabled: true }, ACT)),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  await expect(changeAccount(store, 'second', { role: 'viewer' }, ACT)).rejects.toThrow('last admin');
  await removeAccount(store, 'first', ACT);
  await expect(unlockAccount(store, 'first', ACT)).rejects.toThrow('no user named first');
});

test('a name that has signed is never given out again, and one that has not may be', async () => {
  const rig = await Rig.open();
  const { store } = rig.site;
  const [signer, lookalike] = [SIGNATURE.user, SIGNATURE.user.replace(/.$/, '_')];
  for (const user of [signer, lookalike]) await addAccount(store, person(user), 'operator', ACT);
  const phase = await rig.start('weigh', 'bench');
  await rig.pass(200);
  await rig.answer(phase, 7);
  for (const user of [signer, lookalike]) await removeAccount(store, user, ACT);

  await expect(addAccount(store, person(signer), 'viewer', ACT)).rejects.toThrow('never given out again');
  await addAccount(store, person(lookalike), 'viewer', ACT);
});
