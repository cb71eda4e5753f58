import express, { Router, type ErrorRequestHandler, type Express, type RequestHandler, type Response } from 'express';
import helmet from 'helmet';
import { ATTEMPT_WINDOW_SECONDS } from '../accounts/attempts.ts';
import { Failure } from '../failure.ts';
import type { Publisher } from '../jobs/publisher/index.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { packagePath } from '../package-path.ts';
import type { Settings } from '../settings.ts';
import type { Site } from '../site.ts';
import { authorize, checkOrigin, secretIn } from './access.ts';
import { readBody } from './bodies.ts';
import { Idempotency } from './idempotency.ts';
import { mcpHandler } from './mcp.ts';
import { API_PREFIX } from './openapi.ts';
import { asFailure, problemReply, type Reply } from './problems.ts';
import { auditRefusal } from './refusals.ts';
import type { RawCall, Route } from './route.ts';
import { ROUTES } from './routes/index.ts';
import { schemasRouter } from './routes/schemas.ts';

export interface Entrance {
  site: Site;
  settings: Settings;
  metrics: Metrics;
  /** Set before `started`, if this server has one. */
  publisher?: Publisher;
  /** The names that the server goes by. */
  hostNames: readonly string[];
  /** The port is bound before the runs are recovered, and whatever comes meanwhile waits for this. */
  started: Promise<void>;
  /** It still answers, but a load balancer should send it no more. */
  stopping?: boolean;
}

const PAGES = packagePath('dist/web/');

function send(response: Response, { status, body, type, filename }: Reply): void {
  response.status(status).set('Cache-Control', 'no-store');
  if (status === 401) response.set('WWW-Authenticate', 'Bearer');
  if (status === 429) response.set('Retry-After', String(ATTEMPT_WINDOW_SECONDS));
  if (status >= 400) response.type('application/problem+json');
  if (type) response.attachment(filename).type(type).send(body);
  else response.json(body);
}

/** A body is read only after its sender is known to be allowed. */
function serve(route: Route, entrance: Entrance, idempotency: Idempotency): RequestHandler {
  const { site, settings, hostNames } = entrance;
  const { method, permission, eventBody } = route;
  return async (request, response) => {
    const { headers, params, query } = request;
    if (method === 'post') checkOrigin(headers, hostNames);
    const principal =
      permission === 'open' ? undefined : await authorize(site.authenticator, secretIn(headers), permission);
    if (method === 'post' && principal) await site.authenticator.noteActivity(principal);
    const body = await readBody(route, request, response);
    const context = { site, settings, publisher: entrance.publisher, principal, address: request.ip ?? '' };
    const handle = (receipt: RawCall['receipt']): Promise<Reply> =>
      route.handle({ ...context, headers, params, query, body, response, receipt });
    const key = request.get('Idempotency-Key');
    const keyed = method === 'post' && !eventBody && key && principal;
    send(
      response,
      await (keyed ? idempotency.once({ key, principal, url: request.url, body }, handle) : handle(() => undefined)),
    );
  };
}

const notFound: RequestHandler = ({ method, baseUrl, path }) => {
  throw new Failure('not-found', `There is no route ${method} ${baseUrl}${path}`);
};

function apiRouter(entrance: Entrance): Router {
  const router = Router();
  const idempotency = new Idempotency(entrance.site);
  const pattern = (path: string): string => path.replace(/\{(\w+)\}/g, ':$1');
  for (const route of ROUTES) router[route.method](pattern(route.path), serve(route, entrance, idempotency));
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const allowed = ROUTES.flatMap((route) => (route.path === path ? route.method.toUpperCase() : [])).join(', ');
    router.all(pattern(path), (request, response) => {
      response.set('Allow', allowed);
      throw new Failure('method-not-allowed', `${path} takes ${allowed}, not ${request.method}`);
    });
  }
  return router;
}

/** Any address that is not a file is one of the single page's. */
function pagesRouter(): Router {
  return Router()
    .use('/assets', express.static(`${PAGES}assets`, { immutable: true, maxAge: '1y' }), notFound)
    .use(express.static(PAGES))
    .get('/{*page}', (_request, response) => response.sendFile('index.html', { root: PAGES }));
}

/** Nothing asks a browser for HTTPS: that would bind every port of the host's name, which is for the site to decide. */
const securityHeaders = helmet({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    directives: {
      upgradeInsecureRequests: null,
      fontSrc: ["'self'", 'data:'],
      // Monaco writes its own style elements, and starts its worker from a blob.
      styleSrc: ["'self'", "'unsafe-inline'"],
      workerSrc: ["'self'", 'blob:'],
    },
  },
});

export function createApp(entrance: Entrance): Express {
  const { site, started, hostNames, metrics } = entrance;
  const sameOrigin: RequestHandler = ({ headers }, _response, next) => {
    checkOrigin(headers, hostNames);
    next();
  };
  const answerError: ErrorRequestHandler = async (error: unknown, request, response, next) => {
    const failure = asFailure(error);
    if (!failure) site.log.error({ err: error, method: request.method, path: request.path }, 'A request failed');
    else await auditRefusal(site, request, failure);
    if (response.headersSent) next(error);
    else send(response, problemReply(failure ?? new Failure('internal', 'The server failed; its log says why')));
  };
  return express()
    .set('etag', false)
    .set('trust proxy', entrance.settings.trustedProxy)
    .use(securityHeaders)
    .use(async (_request, _response, next) => {
      await started;
      next();
    })
    .get('/healthz', (_request, response) => send(response, { status: 200, body: { status: 'alive' } }))
    .get('/readyz', (_request, response) => {
      if (entrance.stopping) throw new Failure('unavailable', 'The server is stopping');
      if (site.host.outage) throw new Failure('unavailable', site.host.outage);
      send(response, { status: 200, body: { status: 'ready' } });
    })
    .get('/metrics', async ({ headers }, response) => {
      await authorize(site.authenticator, secretIn(headers), 'read');
      const text = await metrics.text();
      response.set({ 'Cache-Control': 'no-store', 'Content-Type': metrics.contentType }).end(text);
    })
    .use(schemasRouter())
    .use(['/api', '/mcp'], async (_request, _response, next) => {
      await site.cluster?.caughtUp();
      next();
    })
    .all(
      '/mcp',
      sameOrigin,
      mcpHandler(site, () => entrance.publisher),
    )
    .use(API_PREFIX, apiRouter(entrance))
    .use('/api', notFound)
    .use(pagesRouter())
    .use(notFound)
    .use(answerError);
}
