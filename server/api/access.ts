/** The checks that requests and sockets share. */
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { parseCookie } from 'cookie';
import type { ServerOptions } from 'socket.io';
import type { Authenticator, Principal, Secret } from '../accounts/authenticator.ts';
import { Failure, messageOf } from '../failure.ts';
import { may, PERMISSIONS, type Permission } from '../protocol/index.ts';

export const SESSION_COOKIE = 'phaseline_session';

export function secretIn({ authorization, cookie = '' }: IncomingHttpHeaders): Secret | undefined {
  const [, token] = /^bearer +(\S+)/i.exec(authorization ?? '') ?? [];
  if (token) return { kind: 'token', text: token };
  const session = parseCookie(cookie)[SESSION_COOKIE];
  return session ? { kind: 'session', text: session } : undefined;
}

export async function authorize(
  authenticator: Authenticator,
  secret: Secret | undefined,
  permission: Permission,
): Promise<Principal> {
  const principal = await authenticator.identify(secret);
  if (!principal) {
    throw new Failure(
      'not-signed-in',
      secret?.kind === 'token' ? 'The token is not valid' : 'Sign in, or send a bearer token',
    );
  }
  if (may(principal.role, permission)) return principal;
  const roles = PERMISSIONS[permission].join(', ');
  throw new Failure('forbidden', `${principal.user} has the role ${principal.role}, and this needs one of: ${roles}`);
}

/**
 * Keeps another site's page from acting through a user's browser. Such a page gives itself away by its `Origin`, or,
 * if it has pointed its own name at this server, by the `Host`. An address is no name, so it needs no listing.
 */
export function checkOrigin({ host = '', origin }: IncomingHttpHeaders, hostNames: readonly string[]): void {
  const name = URL.parse(`http://${host}`)?.hostname ?? '';
  if (!isIP(name.replace(/^\[|\]$/g, '')) && !hostNames.includes(name)) {
    throw new Failure(
      'foreign-origin',
      `This server is not known as ${host}. If it should be, add the name to the setting allowedHosts`,
    );
  }
  if (origin !== undefined && URL.parse(origin)?.host !== host.toLowerCase()) {
    throw new Failure('foreign-origin', `A page from ${origin} may not act on this server`);
  }
}

/** `checkOrigin` as socket.io's `allowRequest`. */
export function originGate(hostNames: readonly string[]): ServerOptions['allowRequest'] {
  return ({ headers }, decide) => {
    try {
      checkOrigin(headers, hostNames);
    } catch (error) {
      return decide(messageOf(error), false);
    }
    return decide(null, true);
  };
}
