import { z } from 'zod';
import { actorOf } from '../../accounts/authenticator.ts';
import { listSubmitted, listVersions } from '../../change/history.ts';
import { runVersions } from '../../change/run-versions.ts';
import { VERSION_STATUSES } from '../../protocol/index.ts';
import type * as Protocol from '../../protocol/index.ts';
import { wholeList } from '../../records/page.ts';
import { describing, page, signature as signatureAnswer } from '../answers.ts';
import { byId, byKindAndName, credentials, documentKind, name, optional, text, wholeNumber } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { sign } from './submit.ts';

const VERSION = '/documents/{kind}/{name}/versions/{n}';
const ofVersion = byKindAndName.extend({ n: wholeNumber });

const words = z.string();
const time = z.iso.datetime();
const status = z.enum(VERSION_STATUSES);
const pin = z.object({ kind: words, name: words, version: z.int() });
const signed = signatureAnswer.nullable();
const baseline = z.int().nullable();
const standingFields = pin.extend({
  description: words,
  author: words,
  createdAt: time,
  status,
  decisions: z.array(z.object({ status, at: time, by: words, comment: words, signature: signed })),
  pins: z.array(pin),
});
const standing = describing<Protocol.VersionStanding>()(standingFields);
const proposal = describing<Protocol.ApprovalProposal>()(
  standingFields.extend({
    baseline,
    templates: z.array(pin.extend({ status, author: words, baseline })),
    bars: z.array(words),
    authors: z.array(words),
  }),
);
const runVersion = describing<Protocol.RunVersion>()(pin.extend({ approved: z.boolean(), signature: signed }));

const signature = optional(credentials);
const remark = optional(text);
const reason = text.refine((comment) => comment.trim() !== '', 'must not be empty');
const shown = optional(z.array(z.object({ kind: documentKind, name, version: z.int() })));

function versionOf({ kind, name: document, n }: z.infer<typeof ofVersion>): Protocol.Pin {
  return { kind, name: document, version: n };
}

function decision(action: Protocol.VersionAction, summary: string, body: z.ZodType<Protocol.DecisionRequest>): Route {
  // It is the signer who must be a supervisor, who may sign at the author's own screen.
  const permission = action === 'submit' ? 'author' : 'read';
  const path = `${VERSION}/${action}`;
  return route({ method: 'post', path, summary, permission, params: ofVersion, body, answer: standing }, async (call) =>
    ok(
      await call.site.library.decide({
        action,
        version: versionOf(call.params),
        actor: actorOf(call.principal),
        comment: call.body.comment?.trim() ?? '',
        shown: call.body.pins,
        sign: (meaning, subject) => sign(call, meaning, subject, 'approve'),
        receipt: (decided) => call.receipt(ok(decided)),
      }),
    ),
  );
}

function versionsOfRun(path: string, noun: string): Route {
  const summary = `The versions of a ${noun}, and whether each was approved when it was created`;
  return route(
    { method: 'get', path, summary, permission: 'read', params: byId, answer: page(runVersion) },
    async ({ site, params }) => ok(wholeList(await runVersions(site.store.reads, params.id))),
  );
}

export const CHANGE_ROUTES: Route[] = [
  route(
    {
      method: 'get',
      path: '/documents/{kind}/{name}/versions',
      summary: "A document's versions and what was decided on each, newest first",
      permission: 'read',
      params: byKindAndName,
      answer: page(standing),
    },
    async ({ site, params }) => ok(wholeList(await listVersions(site.store.reads, params))),
  ),
  route(
    {
      method: 'get',
      path: '/approvals',
      summary: 'The versions that are submitted for approval, oldest first',
      permission: 'read',
      answer: page(standing),
    },
    async ({ site }) => ok(wholeList(await listSubmitted(site.store.reads))),
  ),
  route(
    {
      method: 'get',
      path: `${VERSION}/approval`,
      summary: 'What approving a version would pin, and what bars it',
      permission: 'read',
      params: ofVersion,
      answer: proposal,
    },
    async ({ site, params }) => ok(await site.library.proposeApproval(versionOf(params))),
  ),
  decision('submit', 'Submit a version for approval', z.strictObject({ comment: remark }).prefault({})),
  decision(
    'approve',
    'Approve a version, signed by a supervisor other than its author',
    z.strictObject({ signature, comment: remark, pins: shown }),
  ),
  decision('reject', 'Reject a version, signed by a supervisor', z.strictObject({ signature, comment: reason })),
  decision('retire', 'Retire a version, signed by a supervisor', z.strictObject({ signature, comment: reason })),
  versionsOfRun('/batches/{id}/versions', 'batch'),
  versionsOfRun('/phases/{id}/versions', 'lone phase'),
];
