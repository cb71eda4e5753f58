import type { CookieOptions, Response } from 'express';
import { addFirstAdmin, newAccount, setupStatus } from '../../accounts/accounts.ts';
import { SESSION_MS } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import type { Credentials, Identity } from '../../protocol/index.ts';
import { SESSION_COOKIE } from '../access.ts';
import * as answers from '../answers.ts';
import { credentials } from '../fields.ts';
import { ok, route, type Call, type Route } from '../route.ts';

/** Behind a proxy that ends TLS, only the page's origin tells that the browser is on HTTPS. */
function cookieOptions(response: Response): CookieOptions {
  return { httpOnly: true, sameSite: 'strict', secure: response.req.headers.origin?.startsWith('https:') ?? false };
}

async function logIn({
  site,
  body,
  address,
  response,
}: Call<unknown, unknown, Credentials, undefined>): Promise<Identity> {
  const { identity, secret } = await site.authenticator.logIn(body, address);
  response.cookie(SESSION_COOKIE, secret, { ...cookieOptions(response), maxAge: SESSION_MS });
  return identity;
}

export const SESSION_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/login',
      summary: 'Sign in, and get the cookie',
      permission: 'open',
      body: credentials,
      answer: answers.identity,
    },
    async (call) => ok(await logIn(call)),
  ),
  route(
    { method: 'post', path: '/logout', summary: 'End the session', permission: 'read', status: 204, answer: null },
    async ({ site, principal, response }) => {
      await site.authenticator.logOut(principal);
      response.clearCookie(SESSION_COOKIE, cookieOptions(response));
      return { status: 204 };
    },
  ),
  route(
    { method: 'get', path: '/me', summary: 'Who is asking', permission: 'read', answer: answers.identity },
    ({ principal: { user, fullName, role } }) => ok({ user, fullName, role }),
  ),
  route(
    {
      method: 'get',
      path: '/setup',
      summary: 'Whether the first admin is still to be made',
      permission: 'open',
      answer: answers.setupStatus,
    },
    async ({ site }) => ok(await setupStatus(site.store.reads)),
  ),
  route(
    {
      method: 'post',
      path: '/setup',
      summary: 'Make the first admin, and sign in',
      permission: 'open',
      body: newAccount,
      status: 201,
      answer: answers.identity,
    },
    async (call) => {
      await addFirstAdmin(call.site.store, call.body, timestamp(call.site.clock));
      return { status: 201, body: await logIn(call) };
    },
  ),
];
