/** The built server as a process, and its HTTP interface with an admin's token. */
import { io } from 'socket.io-client';
import product from './product.mjs';

const { launchServer, phaseline } = product;

export function documentOf(kind, name, spec) {
  return JSON.stringify({ apiVersion: 'phaseline/v1', kind, metadata: { name }, spec });
}

export function bareUnit(name) {
  return documentOf('Unit', name, { class: 'vessel', simulation: {} });
}

/** A phase whose steps follow each other, each with one of the actions. */
export function chain(name, actions, spec = {}) {
  const steps = actions.map((actionST, index) => ({ name: `s${index}`, actionST }));
  const transitions = steps.slice(1).map((step, index) => ({ from: `s${index}`, to: step.name }));
  return documentOf('PhaseTemplate', name, { ...spec, actionChart: { initialStep: 's0', steps, transitions } });
}

export async function serve() {
  const server = await launchServer({ demo: false }).running;
  const { stdout } = await phaseline(['token', 'create', 'bench', '--role', 'admin', '--data', server.data]);
  const headers = { authorization: `Bearer ${stdout.trim()}` };
  const call = async (path, init, expected) => {
    const response = await fetch(`${server.url}/api/v1${path}`, { headers, ...init });
    const text = await response.text();
    if (expected ? response.status !== expected : !response.ok)
      throw new Error(`${path} gave ${response.status}: ${text.slice(0, 500)}`);
    return JSON.parse(text);
  };
  const get = (path) => call(path);
  const post = (path, body, expected) =>
    call(path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }, expected);
  const command = (id, name) => post(`/phases/${id}/commands`, { command: name });
  return {
    server,
    get,
    post,
    command,
    connect: () =>
      io(server.url, { transports: ['websocket'], extraHeaders: headers, reconnection: false, forceNew: true }),
    async metric(name) {
      const text = await (await fetch(`${server.url}/metrics`, { headers })).text();
      return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)[1]);
    },
    save: (documents) => post('/documents', documents.join('\n---\n')),
    status: async (id) => (await get(`/phases/${id}`)).status,
    async start(template, unit) {
      const { id } = await post('/phases', { template, unit });
      await command(id, 'Start');
      return id;
    },
    async journal(id) {
      const entries = [];
      for (let after = ''; after !== null;) {
        const { items, next } = await get(`/phases/${id}/journal?limit=1000${after && `&after=${after}`}`);
        entries.push(...items);
        after = next;
      }
      return entries;
    },
  };
}
