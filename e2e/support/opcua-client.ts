/** Drives asyncua, in a process of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { JobClient, Json } from './job-clients.ts';
import { programPath } from './programs.ts';

const SCRIPT = fileURLToPath(new URL('opcua-client.py', import.meta.url));

/** Browse names from `Objects`, or from a fixed id if the first is one, such as `/V1/Receiver`. */
export type Path = string[];
export const CONTROL = ['/JobManagement', 'JobOrderControl'];
export const RESULTS = ['/JobManagement', 'JobOrderResults'];

export interface Connection {
  url: string;
  scope: string;
  version?: 'v1' | 'v2';
  user?: string;
  password?: string;
  /** For SignAndEncrypt: a folder, in which `certificate.der` and its key are made. */
  keys?: string;
}

export class Asyncua {
  readonly #child = spawn(programPath('python'), [SCRIPT], { stdio: ['pipe', 'pipe', 'inherit'] });
  readonly #lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  readonly #closed = once(this.#child, 'close');

  async #ask<Value>(name: string, args: object): Promise<Value> {
    this.#child.stdin.write(`${JSON.stringify([name, args])}\n`);
    const line = await this.#lines.next();
    if (line.done) throw new Error('asyncua has exited');
    const { value, error } = JSON.parse(line.value) as { value: Value; error?: string };
    if (error) throw new Error(error);
    return value;
  }

  connect(connection: Connection): Promise<void> {
    return this.#ask('connect', connection);
  }

  /** A structure is `{ TypeName: fields }`. A method that is a number is named by its id in the type. */
  call<Value = number>(path: Path, method: string | number, ...args: unknown[]): Promise<Value> {
    return this.#ask('call', { path, method, args });
  }

  children(path: Path): Promise<string[]> {
    return this.#ask('children', { path });
  }

  read(path: Path): Promise<unknown> {
    return this.#ask('read', { path });
  }

  /** Gives what lists all that has come so far: a variable's values, or events as `[id, ...state numbers]`. */
  async watch(path: Path): Promise<() => Promise<unknown[]>> {
    const name = path.join();
    await this.#ask('watch', { name, path });
    return () => this.#ask('watched', { name });
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}

interface Response {
  JobOrderID: string;
  JobState: { StateNumber: number }[] | null;
  JobResponseData: { ID: string; Value: unknown }[] | null;
}

export function order(fields: Json): Json {
  return { ISA95JobOrderDataType: fields };
}

export async function opcuaClient(url: string, token: string, scope: string): Promise<JobClient> {
  const client = new Asyncua();
  await client.connect({ url, scope, user: 'mes', password: token });
  return {
    send: (method, fields) => client.call(CONTROL, method, order(fields), []),
    command: (method, id) => client.call(CONTROL, method, id, []),
    async byId(id) {
      const [response, status] = await client.call<[Response, number]>(RESULTS, 'RequestJobResponseByJobOrderID', id);
      return {
        status,
        state: (response.JobState ?? []).map(({ StateNumber }) => StateNumber),
        data: Object.fromEntries((response.JobResponseData ?? []).map(({ ID, Value }) => [ID, Value])),
      };
    },
    async byState(StateNumber) {
      const state = [{ ISA95StateDataType: { StateNumber } }];
      const [responses] = await client.call<[Response[]]>(RESULTS, 'RequestJobResponseByJobOrderState', state);
      return responses.map(({ JobOrderID }) => JobOrderID);
    },
    close: () => client.close(),
  };
}
