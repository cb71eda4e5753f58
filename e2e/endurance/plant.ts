/** A plant whose every run leaves a trace that can be counted: messages, a tally on its unit, and its outputs. */
import { expect } from '@playwright/test';
import { Client } from '../support/api-client.ts';
import { httpClient } from '../support/job-clients.ts';

export const PASSES = 3;
export const MESSAGES = ['begun', 'pass 1', 'pass 2', 'pass 3', 'called', 'answered', 'ended'];

/** A service is named with its unit, which the phase then holds. So each cell has a phase and a recipe of its own. */
const cell = (name: string): string => `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: work-${name} }
spec:
  cmRoles: [tally]
  outputs: [{ name: weight, type: REAL }, { name: assay, type: REAL }]
  actionChart:
    initialStep: count
    steps:
      - name: count
        onControlGap: Extend
        actionST: |
          MESSAGE('begun');
          FOR pass := 1 TO ${PASSES} DO
            WRITE('tally.PV', READ('tally.PV') + 1);
            MESSAGE(CONCAT('pass ', pass));
          END_FOR;
      - { name: call, onControlGap: Extend, actionST: "CALL_SERVICE('${name}', 'flush'); MESSAGE('called');" }
      - name: ask
        onControlGap: Extend
        actionST: weight := PROMPT_VALUE('How much?', 0, 1000000); MESSAGE('answered');
      - name: await
        onControlGap: Extend
        actionST: assay := AWAIT_RESULT('assay', 0, 1000000); MESSAGE('ended');
    transitions: [{ from: count, to: call }, { from: call, to: ask }, { from: ask, to: await }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: twice-${name} }
spec:
  procedure:
    initialStep: first
    steps:
      - { name: first, templateRef: { kind: PhaseTemplate, name: work-${name} } }
      - { name: second, templateRef: { kind: PhaseTemplate, name: work-${name} } }
    transitions: [{ from: first, to: second }]
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: ${name} }
spec:
  class: cell
  controlModules: [{ name: tally, defaultTag: PV, tags: { PV: { type: REAL, writable: true } } }]
  cmRoles: { tally: tally }
  services: [{ name: flush }]
  simulation: { services: { flush: { after: 0.2s, returns: 1 } } }
`;

const SHARED = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: rest }
spec:
  actionChart:
    initialStep: rest
    steps: [{ name: rest, onControlGap: Extend, actionST: "MESSAGE('resting'); WAIT(0.3); MESSAGE('rested');" }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: rested }
spec:
  procedure:
    initialStep: rest
    steps: [{ name: rest, templateRef: { kind: PhaseTemplate, name: rest }, unitClass: vat }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: stopwatch }
spec:
  actionChart:
    initialStep: dwell
    steps: [{ name: dwell, onControlGap: Extend }, { name: done }]
    transitions: [{ from: dwell, to: done, conditionST: dwell.T >= 86400 }]
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: clock }
spec: { class: clock, simulation: {} }
`;

const vat = (scope: string): string => `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: vat-${scope} }
spec: { class: vat, scope: ${scope}, simulation: {} }
`;

export interface LoadedPlant {
  url: string;
  /** A person, who can sign. */
  admin: Client;
  token: string;
  cells: string[];
  scopes: string[];
}

export async function furnish({ url }: { url: string }, size: { cells: number; scopes: number }): Promise<LoadedPlant> {
  const cells = Array.from({ length: size.cells }, (_, n) => `cell-${n}`);
  const scopes = Array.from({ length: size.scopes }, (_, n) => `line${n}`);
  const admin = await Client.signIn(url, 'admin');
  const saved = await admin.post('/documents', [SHARED, ...cells.map(cell), ...scopes.map(vat)].join('---'));
  expect(saved.status, JSON.stringify(saved.body)).toBe(201);
  const { token } = (await admin.post('/tokens', { name: 'mes', role: 'system' })).body;
  for (const scope of scopes) await httpClient({ url }, token, scope).configure('workmaster', { ID: 'rested' });
  return { url, admin, token, cells, scopes };
}
