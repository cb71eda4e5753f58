import { z } from 'zod';
import { actorOf } from '../../accounts/authenticator.ts';
import { Failure } from '../../failure.ts';
import { listDocuments, readLatestVersions, readVersion } from '../../library/versions.ts';
import { VERSION_STATUSES } from '../../protocol/index.ts';
import { unitView, unitViews } from '../../records/live.ts';
import { wholeList } from '../../records/page.ts';
import * as answers from '../answers.ts';
import { documentKind as kind, name, wholeNumber } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';

const named = z.object({ kind, name: z.string() });
const withStatus = z.object({ status: z.enum(VERSION_STATUSES) });
const version = answers.documentVersion.and(withStatus);
const wholeNumbers = z
  .string()
  .transform((list) => list.split(','))
  .pipe(z.array(wholeNumber));

export const DOCUMENT_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/documents',
      summary: 'Save documents as new versions, all or none',
      permission: 'author',
      query: z.object({ base: wholeNumbers.optional(), draft: name.optional() }),
      body: z.string(),
      textBody: true,
      status: 201,
      answer: answers.savedDocuments,
    },
    async ({ site, principal, query, body, receipt }) => ({
      status: 201,
      body: await site.library.save([{ file: 'request', text: body }], actorOf(principal), {
        bases: query.base,
        draft: query.draft,
        receipt: (saved) => receipt({ status: 201, body: saved }),
      }),
    }),
  ),
  route(
    {
      method: 'get',
      path: '/documents',
      summary: 'The latest version of each document',
      permission: 'read',
      query: z.object({ kind: kind.optional(), content: z.stringbool().optional() }),
      answer: answers.page(z.union([answers.documentSummary.and(withStatus), version])),
    },
    async ({ site, query }) =>
      ok(wholeList(await (query.content ? readLatestVersions : listDocuments)(site.store.reads, query.kind))),
  ),
  route(
    {
      method: 'get',
      path: '/documents/{kind}/{name}',
      summary: "A document's latest version",
      permission: 'read',
      params: named,
      answer: version,
    },
    async ({ site, params }) => ok(await readVersion(site.store.reads, params.kind, params.name)),
  ),
  route(
    {
      method: 'get',
      path: '/documents/{kind}/{name}/versions/{n}',
      summary: 'One version of a document',
      permission: 'read',
      params: named.extend({ n: wholeNumber }),
      answer: version,
    },
    async ({ site, params }) => ok(await readVersion(site.store.reads, params.kind, params.name, params.n)),
  ),
  route(
    {
      method: 'get',
      path: '/units',
      summary: 'The units, with their tags, owners and queues',
      permission: 'read',
      answer: answers.page(answers.unit),
    },
    ({ site }) => ok(wholeList(unitViews(site.host, site.plant))),
  ),
  route(
    {
      method: 'get',
      path: '/units/{name}',
      summary: 'One unit',
      permission: 'read',
      params: z.object({ name: z.string() }),
      answer: answers.unit,
    },
    ({ site, params }) => {
      const unit = site.plant.unit(params.name);
      if (!unit) throw new Failure('not-found', `There is no unit ${params.name}`);
      return ok(unitView(site.host, site.plant, unit));
    },
  ),
];
