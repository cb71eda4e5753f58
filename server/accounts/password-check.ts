import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import type { Credentials } from '../protocol/index.ts';
import type { PasswordRefusal } from '../store/admin-writes.ts';
import type { AccountRow } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { lockInForce } from './accounts.ts';
import { Attempts } from './attempts.ts';
import { passwordMatches } from './passwords.ts';

export interface LockPolicy {
  /** Wrong passwords in a row, from any addresses. With 0 nobody is locked out. */
  lockAfter: number;
  lockForMs: number;
}

/** The one way that a password is checked, so that the rate limit and the lock-out count every guess. */
export class PasswordCheck {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #policy: LockPolicy;
  readonly #attempts = new Attempts();

  constructor(store: Store, clock: Clock, policy: LockPolicy) {
    this.#store = store;
    this.#clock = clock;
    this.#policy = policy;
  }

  /** Undefined for a wrong name or password. */
  accountOf(credentials: Credentials, address: string, type: PasswordRefusal): Promise<AccountRow | undefined> {
    const user = credentials.user.trim().toLowerCase();
    return this.#attempts.limit(user, address, async () => {
      const store = this.#store;
      const account = await store.reads.selectFrom('accounts').selectAll().where('name', '=', user).executeTakeFirst();
      const matches = await passwordMatches(credentials.password, account?.passwordHash);
      const at = timestamp(this.#clock);
      // What was typed for an unknown name may well be a password, and the audit trail is for ever.
      const refusal = { at, actor: account ? user : '(unknown user)', type, address };

      // The answer is the same for a right password as for a wrong one, or guessing could go on.
      const barred = account && barOn(account, at);
      if (barred) {
        await store.write('audit', refusal);
        throw new Failure('account-locked', barred);
      }
      if (account && matches) {
        if (account.wrongPasswords > 0) await store.write('forgetWrongPasswords', user);
        return account;
      }
      const { lockAfter: after, lockForMs } = this.#policy;
      const until = new Date(Date.parse(at) + lockForMs).toISOString();
      const canLock = account?.demo === 0 && after > 0;
      await (canLock ? store.write('countWrongPassword', refusal, { after, until }) : store.write('audit', refusal));
      return undefined;
    });
  }
}

function barOn(account: { name: string; disabled: number; lockedUntil: string | null }, at: string): string | null {
  if (account.disabled) return `The account ${account.name} is disabled. An admin can enable it`;
  const until = lockInForce(account.lockedUntil, at);
  if (!until) return null;
  const minutes = Math.ceil((Date.parse(until) - Date.parse(at)) / 60_000);
  return `The account ${account.name} is locked after too many wrong passwords. Wait ${minutes} min, or ask an admin to unlock it`;
}
