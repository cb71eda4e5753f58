/** All that the OPC UA thread may ask of the site. It decides nothing about users itself. */
import { actorOf, type Secret } from '../../accounts/authenticator.ts';
import { Failure } from '../../failure.ts';
import { may, type Credentials, type Permission, type Role } from '../../protocol/index.ts';
import type { Site } from '../../site.ts';
import type { Jobs } from '../index.ts';

/** What a session holds from its activation on. */
export type Pass = Secret | { kind: 'anonymous' };

type Relayed = 'command' | 'refuse' | 'responseById' | 'responsesByState' | 'scopes' | 'station' | 'orders' | 'changes';

export interface Desk extends Pick<Jobs, Relayed> {
  /** The password is an account's, or a token. */
  signIn(credentials: Credentials, address: string): Promise<Pass | undefined>;
  signOut(pass: Pass): Promise<void>;
  /** Who acts, as records say, if the holder has the permission now. */
  actor(pass: Pass | undefined, permission: Permission): Promise<string | undefined>;
}

const ANONYMOUS = { actor: '(anonymous)', role: 'system' } as const;

export function openDesk({ authenticator, jobs, refusals, log }: Site, demo: boolean): Desk {
  const holder = async (pass: Pass | undefined): Promise<{ actor: string; role: Role } | undefined> => {
    if (pass?.kind === 'anonymous') return demo ? ANONYMOUS : undefined;
    const principal = await authenticator.identify(pass);
    return principal && { actor: actorOf(principal), role: principal.role };
  };
  return {
    async signIn(credentials, address) {
      const token = { kind: 'token', text: credentials.password } as const;
      if (await holder(token)) return token;
      try {
        return { kind: 'session', text: (await authenticator.logIn(credentials, address, 'program')).secret };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        log.warn({ address, reason: error.message }, 'An OPC UA client could not sign in');
        return undefined;
      }
    },
    async signOut(pass) {
      try {
        const principal = pass.kind === 'session' && (await authenticator.identify(pass));
        if (principal) await authenticator.logOut(principal);
      } catch (error) {
        log.warn({ err: error }, 'The end of an OPC UA session could not be recorded');
      }
    },
    async actor(pass, permission) {
      const found = await holder(pass);
      if (!found || may(found.role, permission)) return found?.actor;
      const failure = new Failure('forbidden', `The role ${found.role} may not ${permission}`);
      await refusals.record({ actor: found.actor, request: 'An OPC UA call' }, failure);
      return undefined;
    },
    command: (command) => jobs.command(command),
    refuse: (refusal) => jobs.refuse(refusal),
    responseById: (scope, id) => jobs.responseById(scope, id),
    responsesByState: (scope, states) => jobs.responsesByState(scope, states),
    scopes: () => jobs.scopes(),
    station: (scope) => jobs.station(scope),
    orders: (filter) => jobs.orders(filter),
    changes: (scope, after, limit) => jobs.changes(scope, after, limit),
  };
}
