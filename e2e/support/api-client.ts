/** The HTTP interface as a script uses it, on a server that has the small test plant. */
import { readFileSync } from 'node:fs';
import { expect, test as base } from '@playwright/test';
import { io } from 'socket.io-client';
import { phaseline, startServer, type RunningServer, type ServerOptions } from './server.ts';

export const RIG_YAML = readFileSync(new URL('../../server/testing/rig.yaml', import.meta.url), 'utf8');

export const RECIPES_YAML = readFileSync(new URL('../../server/testing/recipes.yaml', import.meta.url), 'utf8');

export function signedBy(user: string) {
  return { signature: { user, password: 'demo' } };
}

export class Client {
  readonly url: string;
  readonly headers: Record<string, string>;

  constructor(url: string, headers: Record<string, string> = {}) {
    this.url = url;
    this.headers = headers;
  }

  static async signIn(url: string, user: string, password = 'demo'): Promise<Client> {
    const { status, headers } = await new Client(url).post('/login', { user, password });
    expect(status).toBe(200);
    return new Client(url, { cookie: headers.get('set-cookie')?.split(';')[0] ?? '' });
  }

  static async withToken({ url, data }: RunningServer, role: string): Promise<Client> {
    const { stdout } = await phaseline(['token', 'create', `${role}-bot`, '--role', role, '--data', data]);
    expect(stdout).toMatch(/^\S+\n$/);
    return new Client(url, { authorization: `Bearer ${stdout.trim()}` });
  }

  connect() {
    return io(this.url, { transports: ['websocket'], extraHeaders: this.headers, reconnection: false, forceNew: true });
  }

  with(headers: Record<string, string>): Client {
    return new Client(this.url, { ...this.headers, ...headers });
  }

  async send(method: string, path: string, body?: RequestInit['body']) {
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers: this.headers, body });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
  }

  get(path: string) {
    return this.send('GET', path);
  }

  /** Text is sent as YAML, and anything else as JSON. */
  post(path: string, body: unknown = {}) {
    const isText = typeof body === 'string';
    const client = this.with({ 'content-type': isText ? 'application/yaml' : 'application/json' });
    return client.send('POST', path, isText ? body : JSON.stringify(body));
  }

  async items(path: string) {
    return (await this.get(path)).body.items;
  }

  command(id: string, command: string, more: object = {}) {
    return this.post(`/phases/${id}/commands`, { command, ...more });
  }

  async start(template: string, unit: string, parameters: object = {}): Promise<string> {
    const { body } = await this.post('/phases', { template, unit, parameters });
    expect((await this.command(body.id, 'Start')).body).toMatchObject({ id: body.id });
    return body.id;
  }

  async startBatch(recipe: string, unit: string, lotId: string, parameters: object = {}): Promise<string> {
    const { body } = await this.post('/batches', { recipe, unit, lotId, parameters });
    expect(body).toMatchObject({ state: 'Idle' });
    expect((await this.post(`/batches/${body.id}/commands`, { command: 'Start' })).status).toBe(200);
    return body.id;
  }

  async batch(id: string) {
    return (await this.get(`/batches/${id}`)).body;
  }

  async status(id: string) {
    return (await this.get(`/phases/${id}`)).body.status;
  }

  async reaches(id: string, state: string): Promise<void> {
    await expect.poll(async () => (await this.status(id)).state, { intervals: [50] }).toBe(state);
  }

  async journal(id: string, type: string) {
    return (await this.items(`/phases/${id}/journal`)).filter((entry: { type: string }) => entry.type === type);
  }

  async messages(id: string): Promise<string[]> {
    return (await this.journal(id, 'message')).map((entry: { text: string }) => entry.text);
  }

  async promptOf(id: string) {
    return (await this.items('/prompts')).find((prompt: { phase: string }) => prompt.phase === id);
  }
}

export interface Plant {
  /** Replace it after a restart, so that the right process is ended. */
  server: RunningServer;
  operator: Client;
  author: Client;
}

export async function openPlant(options?: ServerOptions): Promise<Plant> {
  const server = await startServer(options);
  const [operator, author] = [await Client.signIn(server.url, 'operator'), await Client.signIn(server.url, 'author')];
  expect((await author.post('/documents', RIG_YAML)).status).toBe(201);
  return { server, operator, author };
}

/** Gives each test a server of its own. */
export const test = base.extend<{ env: Record<string, string>; plant: Plant }>({
  env: [{}, { option: true }],
  async plant({ env }, provide) {
    const plant = await openPlant({ env });
    await provide(plant);
    await plant.server.kill();
  },
});
