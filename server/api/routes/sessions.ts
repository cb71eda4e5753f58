import type { CookieOptions, Response } from 'express';
import { z } from 'zod';
import { addFirstAdmin, newAccount, setupStatus } from '../../accounts/accounts.ts';
import { SESSION_MS } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import type { Credentials, Identity, SessionStatus } from '../../protocol/index.ts';
import { secretIn, SESSION_COOKIE } from '../access.ts';
import * as answers from '../answers.ts';
import { credentials } from '../fields.ts';
import { ok, route, type Call, type Route } from '../route.ts';

/** As long as browsers keep a cookie. A display's page keeps renewing its own. */
const DISPLAY_COOKIE_MS = 400 * 24 * 3_600_000;

const sessionStatus = answers.describing<SessionStatus>()(
  z.object({ display: z.boolean(), idle: z.object({ limitMs: z.number(), leftMs: z.number() }).nullable() }),
);

/** Behind a proxy that is not listed as trusted, only the page's own address tells that the browser is on HTTPS. */
function cookieOptions({ req }: Response): CookieOptions {
  const secure = req.secure || (req.headers.origin?.startsWith('https:') ?? false);
  return { httpOnly: true, sameSite: 'strict', secure };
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
      path: '/me/session',
      summary: 'How long until the idle sign-out. Asking is not activity',
      permission: 'read',
      answer: sessionStatus,
    },
    ({ principal: { display, idle } }) => ok({ display, idle }),
  ),
  route(
    {
      method: 'post',
      path: '/me/activity',
      summary: "Put off the idle sign-out, as every POST does, and renew a display's cookie",
      permission: 'read',
      answer: sessionStatus,
    },
    ({ principal: { display, idle }, headers, response }) => {
      const options = { ...cookieOptions(response), maxAge: DISPLAY_COOKIE_MS };
      if (display) response.cookie(SESSION_COOKIE, secretIn(headers)?.text, options);
      return ok({ display, idle: idle && { ...idle, leftMs: idle.limitMs } });
    },
  ),
  route(
    {
      method: 'post',
      path: '/me/password',
      summary: "Change one's own password, and end one's other sessions",
      permission: 'read',
      body: z.strictObject({ password: credentials.shape.password, newPassword: newAccount.shape.password }),
      status: 204,
      answer: null,
    },
    async ({ site, principal, body, address }) => {
      await site.authenticator.changePassword(principal, body, address);
      return { status: 204 };
    },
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
