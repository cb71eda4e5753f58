import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { JOB_STATES, JOB_TOP_STATES, stateLabel, topStateOf } from '../../engine/jobs/index.ts';
import { LIMITS } from '../../engine/limits.ts';
import { actorOf, type Principal } from '../accounts/authenticator.ts';
import { Failure } from '../failure.ts';
import type { StoredOrder } from '../jobs/index.ts';
import { publisherStatus, type Publisher } from '../jobs/publisher/index.ts';
import type { Maintenance } from '../jobs/publisher/maintenance.ts';
import { may, PERMISSIONS, type Permission } from '../protocol/index.ts';
import type { Site } from '../site.ts';
import { asFailure } from './problems.ts';

interface Context {
  site: Site;
  publisher: Publisher | undefined;
  maintenance: Maintenance;
  principal: Principal;
}

interface Tool {
  name: string;
  description: string;
  permission: Permission;
  /** Without this, it changes nothing. */
  destructive?: true;
  input: z.ZodObject;
  run(input: never, context: Context): Promise<object>;
}

function tool<Input extends z.ZodObject>(
  declaration: Omit<Tool, 'run'> & { input: Input },
  run: (input: z.output<Input>, context: Context) => Promise<object>,
): Tool {
  return { ...declaration, run };
}

const name = z.string().trim().min(1).max(LIMITS.nameLength);
const jobOrderId = name.describe('The JobOrderID');
const scope = name.describe('A scope, such as demo.line1');
const PLANS = 'Changes nothing: returns a plan, and a token for maint_apply. For admins.';

function summaryOf({ order, response: _response, state, ...facts }: StoredOrder): object {
  return { jobOrderId: order.id, state: stateLabel(state), workMaster: order.workMasters?.[0]?.id ?? null, ...facts };
}

const TOOLS = [
  tool(
    {
      name: 'job_orders',
      description: 'Lists job orders, oldest first, with their state, their batch, and why one waits.',
      permission: 'read',
      input: z.strictObject({
        scope: scope.optional(),
        state: z
          .enum([...new Set([...JOB_TOP_STATES, ...JOB_STATES])])
          .optional()
          .describe('A top-level state matches its sub-states'),
        limit: z.int().min(1).max(LIMITS.ordersPerToolPage).default(100),
        after: name.optional().describe('The `next` of the page before'),
      }),
    },
    async ({ state, ...filter }, { site }) => {
      const states = state && JOB_STATES.filter((each) => each === state || topStateOf(each) === state);
      const { items, next } = await site.jobs.orders({ ...filter, states });
      return { items: items.map(summaryOf), next };
    },
  ),
  tool(
    {
      name: 'job_order',
      description: 'Reads one job order, with its content and its response so far.',
      permission: 'read',
      input: z.strictObject({ jobOrderId }),
    },
    async (input, { site }) => {
      const stored = await site.jobs.order(input.jobOrderId);
      if (!stored) throw new Failure('not-found', `There is no job order ${input.jobOrderId}`);
      return { ...summaryOf(stored), order: stored.order, response: stored.response };
    },
  ),
  tool(
    {
      name: 'publisher_status',
      description: "Reads the publisher's connection and lease, and each scope's sequence, lag and problem.",
      permission: 'read',
      input: z.object({}),
    },
    (_input, { site, publisher }) => publisherStatus(site, publisher),
  ),
  tool(
    {
      name: 'maint_job_delete_plan',
      description: `Plans to delete one job order, past the state machine. ${PLANS}`,
      permission: 'maintain',
      input: z.strictObject({ jobOrderId, reason: name.optional().describe('For the record') }),
    },
    (input, { maintenance }) => maintenance.planDelete(input.jobOrderId, input.reason),
  ),
  tool(
    {
      name: 'maint_publisher_reset_plan',
      description: `Plans to have the publisher write all the state topics of a scope again. ${PLANS}`,
      permission: 'maintain',
      input: z.strictObject({ scope }),
    },
    (input, { maintenance }) => maintenance.planReset(input.scope),
  ),
  tool(
    {
      name: 'maint_retained_clear_plan',
      description: `Plans to remove the state topics of a scope from the broker. ${PLANS}`,
      permission: 'maintain',
      input: z.strictObject({ scope }),
    },
    (input, { maintenance }) => maintenance.planClear(input.scope),
  ),
  tool(
    {
      name: 'maint_apply',
      description: 'Carries out a plan, once, and puts that on the record. For admins.',
      permission: 'maintain',
      destructive: true,
      input: z.strictObject({ token: name.describe('From one of the maint_*_plan tools') }),
    },
    ({ token }, { maintenance, principal }) => maintenance.apply(token, principal.user),
  ),
];

async function call(called: Tool, input: unknown, context: Context): Promise<CallToolResult> {
  const { user, role } = context.principal;
  try {
    if (!may(role, called.permission)) {
      const roles = PERMISSIONS[called.permission].join(', ');
      throw new Failure('forbidden', `${user} has the role ${role}, and ${called.name} needs one of: ${roles}`);
    }
    // The SDK has parsed the input with the tool's own schema.
    const result = await called.run(input as never, context);
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: { ...result } };
  } catch (error) {
    const failure = asFailure(error);
    if (!failure) context.site.log.error({ err: error, tool: called.name }, 'A tool failed');
    else if (called.permission !== 'read')
      await context.site.refusals.record({ actor: actorOf(context.principal), request: `MCP ${called.name}` }, failure);
    const text = failure?.message ?? 'The server failed; its log says why';
    return { isError: true, content: [{ type: 'text', text }] };
  }
}

const PACKAGE = z
  .object({ name: z.string(), version: z.string() })
  .parse(JSON.parse(readFileSync(new URL(import.meta.resolve('phaseline/package.json')), 'utf8')));

export async function answer(context: Context, request: Request, response: Response, message: unknown): Promise<void> {
  const server = new McpServer(PACKAGE);
  for (const each of TOOLS) {
    const { description, destructive = false, input: inputSchema } = each;
    const annotations = { readOnlyHint: !destructive, destructiveHint: destructive, openWorldHint: false };
    server.registerTool(each.name, { description, inputSchema, annotations }, (input) => call(each, input, context));
  }
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.once('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, message);
}
