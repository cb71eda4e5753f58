import { create } from 'zustand';
import { may, PERMISSIONS, type Credentials, type Identity, type Permission } from '../../server/protocol/index.ts';
import { hasStatus } from './api-error.ts';
import { get, post, unauthorized } from './client.ts';
import { useLink, useLinkLost } from './link.ts';

interface Session {
  /** Undefined until the server has said, and null when nobody is signed in. */
  identity: Identity | null | undefined;
  /** How the last session in this tab came to its end. */
  ended: 'expired' | 'signed-out' | null;
}

export const useSession = create<Session>(() => ({ identity: undefined, ended: null }));

/** The socket drops before a sign-out is answered. That is no expiry, and the answer would clear a newer session's cookie. */
let signingOut = false;

/** Asks the server who is signed in. An unreachable server changes nothing. */
export async function checkSession(): Promise<void> {
  const before = useSession.getState().identity;
  const identity = await get<Identity>('/me').catch((error: unknown) => (hasStatus(error, 401) ? null : before));
  if (signingOut || useSession.getState().identity !== before) return;
  useSession.setState(before && !identity ? { identity, ended: 'expired' } : { identity });
}

unauthorized.addEventListener('refused', () => void checkSession());

export async function signIn(credentials: Credentials): Promise<void> {
  useSession.setState({ identity: await post<Identity>('/login', credentials), ended: null });
}

export async function createFirstAdmin(account: Credentials & { fullName: string }): Promise<void> {
  useSession.setState({ identity: await post<Identity>('/setup', account), ended: null });
}

export async function signOut(): Promise<void> {
  signingOut = true;
  try {
    await post('/logout');
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
  } finally {
    signingOut = false;
  }
  useSession.setState({ identity: null, ended: 'signed-out' });
}

export function useIdentity(): Identity | null {
  return useSession(({ identity }) => identity ?? null);
}

const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Why the user cannot act now, for want of the role or of a connection, or null if they can. */
export function useObstacle(permission: Permission): string | null {
  const role = useIdentity()?.role ?? 'viewer';
  const lost = useLinkLost();
  const outage = useLink((link) => link.outage);
  if (!may(role, permission)) {
    return `You are signed in as ${role}. This needs the role ${EITHER.format(PERMISSIONS[permission])}.`;
  }
  if (outage) return `${outage}.`;
  return lost ? 'There is no connection to the server.' : null;
}
