import { z } from 'zod';
import { documentName } from '../../../engine/documents/schemas.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import { discardDraft, keepDraft, listDrafts, readActivity, readDraft } from '../../library/drafts.ts';
import { wholeList } from '../../records/page.ts';
import * as answers from '../answers.ts';
import { byKindAndName, name, wholeNumber } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';

const replacing = z.object({ replaces: name.optional() });

export const DRAFT_ROUTES: Route[] = [
  route(
    {
      method: 'get',
      path: '/drafts',
      summary: "Every author's drafts, without their texts",
      permission: 'read',
      answer: answers.page(answers.draftSummary),
    },
    async ({ site }) => ok(wholeList(await listDrafts(site.store.reads))),
  ),
  route(
    {
      method: 'get',
      path: '/documents/{kind}/{name}/activity',
      summary: "A document's latest version, and who has a draft of it",
      permission: 'read',
      params: byKindAndName,
      answer: answers.documentActivity,
    },
    async ({ site, params }) => ok(await readActivity(site.store.reads, params)),
  ),
  route(
    {
      method: 'get',
      path: '/drafts/{kind}/{name}',
      summary: "The caller's draft of a document",
      permission: 'read',
      params: byKindAndName,
      answer: answers.draft,
    },
    async ({ site, principal, params }) =>
      ok(await readDraft(site.store.reads, { ...params, author: actorOf(principal) })),
  ),
  route(
    {
      method: 'post',
      path: '/drafts/{kind}/{name}',
      summary: "Keep any text as the caller's draft",
      permission: 'author',
      params: byKindAndName.extend({ name: documentName }),
      query: replacing.extend({ base: wholeNumber, revision: name }),
      body: z.string(),
      textBody: true,
      answer: answers.draftSummary,
    },
    async ({ site, principal, params, query: { base, revision, replaces }, body: text }) => {
      const draft = { ...params, author: actorOf(principal), base, revision, savedAt: timestamp(site.clock), text };
      return ok(await keepDraft(site.store, draft, replaces));
    },
  ),
  route(
    {
      method: 'post',
      path: '/drafts/{kind}/{name}/discard',
      summary: "Discard the caller's draft",
      permission: 'author',
      params: byKindAndName,
      query: replacing,
      status: 204,
      answer: null,
    },
    async ({ site, principal, params, query }) => {
      await discardDraft(site.store, { ...params, author: actorOf(principal) }, query.replaces);
      return { status: 204 };
    },
  ),
];
