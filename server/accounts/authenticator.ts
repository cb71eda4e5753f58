import type { Signature } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import { may, PERMISSIONS, type Credentials, type Identity, type Permission } from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { Store } from '../store/store.ts';
import { newSecret } from './accounts.ts';
import { Attempts } from './attempts.ts';
import { passwordMatches } from './passwords.ts';

export const SESSION_MS = 7 * 24 * 3_600_000;

export interface Secret {
  kind: 'session' | 'token';
  text: string;
}

/** Who is asking, and by what means. */
export interface Principal extends Identity {
  via: Secret['kind'];
  secretHash: string;
}

/** Who did it, as records say. No account's name has a colon, so a token cannot pass for a person. */
export function actorOf({ via, user }: Principal): string {
  return via === 'token' ? `token:${user}` : user;
}

export interface Signing {
  principal: Principal;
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
  readonly #attempts = new Attempts();

  constructor(store: Store, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  async identify(secret: Secret | undefined): Promise<Principal | undefined> {
    if (!secret) return undefined;
    const { reads } = this.#store;
    const secretHash = sha256(secret.text);
    const query =
      secret.kind === 'token'
        ? reads
            .selectFrom('tokens')
            .select(['name as user', 'name as fullName', 'role'])
            .where('secretHash', '=', secretHash)
        : reads
            .selectFrom('sessions')
            .innerJoin('accounts', 'name', 'account')
            .select(['name as user', 'fullName', 'role'])
            .where('secretHash', '=', secretHash)
            .where('expiresAt', '>', timestamp(this.#clock));
    const identity = await query.executeTakeFirst();
    return identity && { ...identity, via: secret.kind, secretHash };
  }

  async logIn(credentials: Credentials, address: string): Promise<{ identity: Identity; secret: string }> {
    const identity = await this.#check(credentials, address, 'login-refused');
    if (!identity) throw new Failure('wrong-password', 'The user name or the password is wrong');
    const secret = newSecret();
    const expiresAt = new Date(this.#clock.now().wallMs + SESSION_MS).toISOString();
    const session = { secretHash: sha256(secret), account: identity.user, expiresAt };
    await this.#store.write('openSession', session, address, timestamp(this.#clock));
    return { identity, secret };
  }

  async logOut(principal: Principal): Promise<void> {
    if (principal.via !== 'session') return;
    await this.#store.write('closeSession', principal.secretHash, {
      at: timestamp(this.#clock),
      actor: principal.user,
    });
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
    const signer = await this.#check(credentials, address, 'signature-refused');
    if (!signer) throw new Failure('signature-refused', "The signature's user name or password is wrong");
    const { user, fullName, role } = signer;
    if (!may(role, needs)) {
      const roles = PERMISSIONS[needs].join(', ');
      throw new Failure('signature-refused', `${user} has the role ${role}, and signing needs one of: ${roles}`);
    }
    return { user, fullName, at: timestamp(this.#clock), meaning, hash: sha256(JSON.stringify(subject)) };
  }

  #check(
    credentials: Credentials,
    address: string,
    refusal: 'login-refused' | 'signature-refused',
  ): Promise<Identity | undefined> {
    const user = credentials.user.trim().toLowerCase();
    return this.#attempts.limit(user, address, async () => {
      const account = await this.#store.reads
        .selectFrom('accounts')
        .selectAll()
        .where('name', '=', user)
        .executeTakeFirst();
      const matches = await passwordMatches(credentials.password, account?.passwordHash);
      if (account && matches) return { user, fullName: account.fullName, role: account.role };
      // What was typed for an unknown name may well be a password, and the audit trail is for ever.
      const actor = account ? user : '(unknown user)';
      await this.#store.write('audit', { at: timestamp(this.#clock), actor, type: refusal, address });
      return undefined;
    });
  }
}
