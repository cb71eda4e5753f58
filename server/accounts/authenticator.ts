import type { Signature } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import {
  may,
  PERMISSIONS,
  type Credentials,
  type Identity,
  type Permission,
  type SessionStatus,
} from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { Store } from '../store/store.ts';
import { setPassword } from './accounts.ts';
import { PasswordCheck, type LockPolicy } from './password-check.ts';
import { newSecret } from './tokens.ts';

export const SESSION_MS = 7 * 24 * 3_600_000;

export interface AccountPolicy extends LockPolicy {
  /** With 0 nobody is signed out for idleness. */
  idleMs: number;
}

export const DEFAULT_ACCOUNT_POLICY: AccountPolicy = { lockAfter: 10, lockForMs: 30 * 60_000, idleMs: 0 };

export interface Secret {
  kind: 'session' | 'token';
  text: string;
}

/** Who is asking, and by what means. */
export interface Principal extends Identity, SessionStatus {
  via: Secret['kind'];
  secretHash: string;
}

/** Who did it, as records say. No account's name has a colon, so a token cannot pass for a person. */
export function actorOf({ via, user }: Principal): string {
  return via === 'token' ? `token:${user}` : user;
}

export interface Signing {
  principal: Pick<Principal, 'via'>;
  address: string;
  meaning: string;
  /** What is being signed. Its JSON is what the hash covers. */
  subject: unknown;
  /** What the signer's role must allow. */
  needs: Permission;
}

/** Tells who somebody is. It asks the store each time, so what the command line adds or revokes counts at once. */
export class Authenticator {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #idleMs: number;
  readonly #passwords: PasswordCheck;
  readonly #watchers = new Set<() => void>();

  constructor(store: Store, clock: Clock, policy = DEFAULT_ACCOUNT_POLICY) {
    this.#store = store;
    this.#clock = clock;
    this.#idleMs = policy.idleMs;
    this.#passwords = new PasswordCheck(store, clock, policy);
  }

  async identify(secret: Secret | undefined): Promise<Principal | undefined> {
    if (!secret) return undefined;
    const secretHash = sha256(secret.text);
    if (secret.kind === 'session') return this.#holderOfSession(secretHash);
    const token = await this.#store.reads
      .selectFrom('tokens')
      .select(['name as user', 'name as fullName', 'role'])
      .where('secretHash', '=', secretHash)
      .executeTakeFirst();
    return token && { ...token, via: 'token', secretHash, display: false, idle: null };
  }

  async #holderOfSession(secretHash: string): Promise<Principal | undefined> {
    const session = await this.#store.reads
      .selectFrom('sessions')
      .innerJoin('accounts', 'name', 'account')
      .select(['name as user', 'fullName', 'role', 'display', 'expiresAt', 'activeAt'])
      .where('secretHash', '=', secretHash)
      .executeTakeFirst();
    if (!session) return undefined;
    const { display, expiresAt, activeAt, ...identity } = session;
    const principal: Principal = { ...identity, via: 'session', secretHash, display: display === 1, idle: null };
    if (principal.display) return principal;
    const at = timestamp(this.#clock);
    if (expiresAt <= at) return undefined;
    if (this.#idleMs === 0 || activeAt === null) return principal;
    const leftMs = Date.parse(activeAt) + this.#idleMs - Date.parse(at);
    if (leftMs > 0) return { ...principal, idle: { limitMs: this.#idleMs, leftMs } };
    await this.#store.write('closeSession', secretHash, { at, actor: identity.user, type: 'idle-logout' });
    return undefined;
  }

  /** A program's session is never idle. */
  async logIn(
    credentials: Credentials,
    address: string,
    holder: 'person' | 'program' = 'person',
  ): Promise<{ identity: Identity; secret: string }> {
    const account = await this.#passwords.accountOf(credentials, address, 'login-refused');
    if (account) {
      const { name: user, fullName, role, passwordHash } = account;
      const [secret, at] = [newSecret(), timestamp(this.#clock)];
      const expiresAt = new Date(Date.parse(at) + SESSION_MS).toISOString();
      const session = {
        secretHash: sha256(secret),
        account: user,
        expiresAt,
        activeAt: holder === 'person' ? at : null,
      };
      const opened = await this.#store.write('openSession', session, { at, address, passwordHash });
      if (opened) return { identity: { user, fullName, role }, secret };
    }
    throw new Failure('wrong-password', 'The user name or the password is wrong');
  }

  async logOut({ via, user, secretHash }: Principal): Promise<void> {
    if (via !== 'session') return;
    await this.#store.write('closeSession', secretHash, { at: timestamp(this.#clock), actor: user, type: 'logout' });
    this.announceRevocation();
  }

  async noteActivity({ idle, secretHash }: Principal): Promise<void> {
    if (idle) await this.#store.write('touchSession', secretHash, timestamp(this.#clock));
  }

  async changePassword(
    { via, user, secretHash }: Principal,
    { password, newPassword }: { password: string; newPassword: string },
    address: string,
  ): Promise<void> {
    if (via === 'token') throw new Failure('account-refuses', 'A token has no password');
    if (!(await this.#passwords.accountOf({ user, password }, address, 'password-refused'))) {
      throw new Failure('wrong-password', 'The current password is wrong');
    }
    if (newPassword === password)
      throw new Failure('invalid-request', 'The new password is the same as the current one');
    const act = { at: timestamp(this.#clock), actor: user };
    await setPassword(this.#store, { user, password: newPassword }, act, secretHash);
    this.announceRevocation();
  }

  /** For whoever holds a connection open: `recheck` is called when some session or token may have ended. */
  watchRevocations(recheck: () => void): () => void {
    this.#watchers.add(recheck);
    return () => this.#watchers.delete(recheck);
  }

  announceRevocation(): void {
    for (const recheck of this.#watchers) recheck();
  }

  /** The signer may be somebody other than who is signed in, as at a shared terminal. */
  async sign(
    credentials: Credentials | undefined,
    { principal, address, meaning, subject, needs }: Signing,
  ): Promise<Signature> {
    if (principal.via === 'token') {
      throw new Failure('signature-refused', 'A token cannot sign. A person must sign in and do this');
    }
    if (!credentials) throw new Failure('invalid-request', 'This needs a signature: { user, password }');
    const signer = await this.#passwords.accountOf(credentials, address, 'signature-refused');
    if (!signer) throw new Failure('signature-refused', "The signature's user name or password is wrong");
    const { name: user, fullName, role } = signer;
    if (!may(role, needs)) {
      const roles = PERMISSIONS[needs].join(', ');
      throw new Failure('signature-refused', `${user} has the role ${role}, and signing needs one of: ${roles}`);
    }
    return { user, fullName, at: timestamp(this.#clock), meaning, hash: sha256(JSON.stringify(subject)) };
  }
}
