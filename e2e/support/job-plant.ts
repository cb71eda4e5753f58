/** A demo server with scopes whose batches take as long as the order says. */
import { expect } from '@playwright/test';
import { Client } from './api-client.ts';
import { httpClient, type Json } from './job-clients.ts';
import { startServer, type RunningServer, type ServerOptions } from './server.ts';

export const SOAK = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: soak }
spec:
  parameters: [{ name: seconds, type: REAL, default: 0, minValue: 0, maxValue: 600 }]
  actionChart:
    initialStep: wait
    steps: [{ name: wait }, { name: done }]
    transitions: [{ from: wait, to: done, conditionST: wait.T >= seconds }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: soaked }
spec:
  parameters: [{ name: seconds, type: REAL, default: 0, minValue: 0, maxValue: 600 }]
  procedure:
    initialStep: soak
    steps:
      - name: soak
        templateRef: { kind: PhaseTemplate, name: soak }
        unitClass: vat
        parameters: { seconds: { from: seconds } }
`;

export const vat = (scope: string, name = `vat-${scope.replaceAll('.', '-')}`): string => `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: ${name} }
spec: { class: vat, scope: ${scope}, simulation: {} }
`;

export function soakOrder(id: string, seconds = 0): Json {
  return {
    JobOrderID: id,
    WorkMasterID: [{ ID: 'soaked' }],
    JobOrderParameters: [{ ID: 'seconds', Value: { UaType: 11, Value: seconds } }],
  };
}

export interface JobPlant {
  server: RunningServer;
  /** With the role `system`. */
  token: string;
  author: Client;
}

export async function openJobPlant(scopes: string[], options: ServerOptions): Promise<JobPlant> {
  const server = await startServer(options);
  const [author, system] = await Promise.all([Client.signIn(server.url, 'author'), Client.withToken(server, 'system')]);
  const token = system.headers.authorization?.replace('Bearer ', '') ?? '';
  expect((await author.post('/documents', [SOAK, ...scopes.map((scope) => vat(scope))].join('---'))).status).toBe(201);
  for (const scope of scopes) await httpClient(server, token, scope).configure('workmaster', { ID: 'soaked' });
  return { server, token, author };
}
