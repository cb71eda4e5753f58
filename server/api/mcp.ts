import type { RequestHandler } from 'express';
import { Failure } from '../failure.ts';
import { Maintenance } from '../jobs/publisher/maintenance.ts';
import type { Publisher } from '../jobs/publisher/index.ts';
import type { Site } from '../site.ts';
import { authorize, secretIn } from './access.ts';
import { readJson } from './bodies.ts';

/** MCP over streamable HTTP, without sessions: every request is authorised by itself, and answered in plain JSON. */
export function mcpHandler(site: Site, publisher: () => Publisher | undefined): RequestHandler {
  const maintenance = new Maintenance(site, publisher);
  return async (request, response) => {
    const principal = await authorize(site.authenticator, secretIn(request.headers), 'read');
    if (request.method !== 'POST') {
      response.set('Allow', 'POST');
      throw new Failure('method-not-allowed', `/mcp takes POST, not ${request.method}`);
    }
    // The transport answers null as a message that cannot be parsed.
    const message = (await readJson(request, response)) ?? null;
    const { answer } = await import('./mcp-tools.ts');
    await answer({ site, publisher: publisher(), maintenance, principal }, request, response, message);
  };
}
