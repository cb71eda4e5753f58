import { z } from 'zod';
import {
  accountChange,
  accountName,
  addAccount,
  changeAccount,
  listUsers,
  newAccount,
  setPassword,
  unlockAccount,
} from '../../accounts/accounts.ts';
import { createToken, listTokens, revokeTokens } from '../../accounts/tokens.ts';
import { timestamp } from '../../clock.ts';
import { listNodes } from '../../cluster/node-list.ts';
import { Failure } from '../../failure.ts';
import {
  PERSON_ROLES,
  ROLES,
  type Identity,
  type NewToken,
  type NodeItem,
  type TokenItem,
  type UserItem,
} from '../../protocol/index.ts';
import type { Act } from '../../store/site-writes.ts';
import type { Store } from '../../store/store.ts';
import { describing, identity, page } from '../answers.ts';
import { anyCase } from '../fields.ts';
import { problemReply, type Reply } from '../problems.ts';
import { ok, route, type Route } from '../route.ts';
import { actOf, type SignedInCall } from './submit.ts';

const named = z.object({ name: z.string(), role: z.enum(ROLES) });
const userItem = describing<UserItem>()(
  z.object({
    user: z.string(),
    fullName: z.string(),
    role: z.enum(ROLES),
    disabled: z.boolean(),
    display: z.boolean(),
    demo: z.boolean(),
    lockedUntil: z.iso.datetime().nullable(),
  }),
);
const tokenItem = describing<TokenItem>()(
  named.extend({ createdAt: z.iso.datetime().nullable(), createdBy: z.string().nullable() }),
);
const nodeItem = describing<NodeItem>()(
  z.object({
    id: z.string(),
    url: z.string(),
    roles: z.array(z.string()),
    liveRuns: z.number(),
    leaving: z.boolean(),
    self: z.boolean(),
  }),
);

const ALTERATION = {
  method: 'post',
  permission: 'administer',
  params: z.object({ name: z.string().trim().toLowerCase() }),
  status: 204,
  answer: null,
} as const;

async function alter(call: SignedInCall, change: (store: Store, act: Act) => Promise<void>): Promise<Reply> {
  await change(call.site.store, actOf(call));
  call.site.authenticator.announceRevocation();
  return { status: 204 };
}

export const ADMIN_ROUTES: Route[] = [
  route(
    { method: 'get', path: '/users', summary: 'Every account', permission: 'administer', answer: page(userItem) },
    async ({ site }) => ok({ items: await listUsers(site.store.reads, timestamp(site.clock)), next: null }),
  ),
  route(
    {
      method: 'post',
      path: '/users',
      summary: 'Add an account',
      permission: 'administer',
      body: newAccount.extend({ role: anyCase(PERSON_ROLES) }),
      status: 201,
      answer: identity,
    },
    async (call) => {
      const { user, fullName, role } = call.body;
      await addAccount(call.site.store, call.body, role, actOf(call));
      return { status: 201, body: { user, fullName, role } satisfies Identity };
    },
  ),
  route(
    {
      ...ALTERATION,
      path: '/users/{name}',
      summary: 'Change an account. A new role, or disabling it, ends its sessions',
      body: accountChange,
    },
    (call) => alter(call, (store, act) => changeAccount(store, call.params.name, call.body, act)),
  ),
  route(
    {
      ...ALTERATION,
      path: '/users/{name}/password',
      summary: "Set an account's password, and end its sessions",
      body: newAccount.pick({ password: true }),
    },
    (call) => alter(call, (store, act) => setPassword(store, { user: call.params.name, ...call.body }, act)),
  ),
  route({ ...ALTERATION, path: '/users/{name}/unlock', summary: 'Lift the lock that wrong passwords caused' }, (call) =>
    alter(call, (store, act) => unlockAccount(store, call.params.name, act)),
  ),
  route(
    { method: 'get', path: '/tokens', summary: 'Every token', permission: 'administer', answer: page(tokenItem) },
    async ({ site }) => ok({ items: await listTokens(site.store.reads), next: null }),
  ),
  route(
    {
      method: 'post',
      path: '/tokens',
      summary: 'Make a token, which is shown this once',
      permission: 'administer',
      body: z.strictObject({ name: accountName, role: anyCase(ROLES) }),
      status: 201,
      answer: describing<NewToken>()(named.extend({ token: z.string() })),
    },
    async (call) => {
      const { name, role } = call.body;
      // A receipt is stored, and the secret must not be, so a repeated request is told so in place of the answer.
      const repeated = new Failure('already-exists', `The token ${name} was made, and is not shown a second time`);
      const token = await createToken(call.site.store, name, role, actOf(call), call.receipt(problemReply(repeated)));
      return { status: 201, body: { name, role, token } satisfies NewToken };
    },
  ),
  route({ ...ALTERATION, path: '/tokens/{name}/revoke', summary: 'Revoke every token of this name' }, (call) =>
    alter(call, (store, act) => revokeTokens(store, call.params.name, act)),
  ),
  route(
    {
      method: 'get',
      path: '/nodes',
      summary: 'The nodes of the cluster',
      permission: 'administer',
      answer: page(nodeItem),
    },
    async ({ site: { cluster } }) => ok({ items: cluster ? await listNodes(cluster) : [], next: null }),
  ),
];
