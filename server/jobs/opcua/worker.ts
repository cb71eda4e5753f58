/** The OPC UA thread. It binds the port before it loads node-opcua, and holds whoever connects meanwhile. */
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { parentPort } from 'node:worker_threads';
import type { Desk } from './desk.ts';
import type { Machines } from './machines.ts';
import { expose, reach } from './remote.ts';
import type { EndpointOptions } from './secured-server.ts';

export interface OpcuaThread {
  /** Gives the port, or why there is none. */
  listen(host: string, port: number): Promise<number | { code?: string; message: string }>;
  load(options: EndpointOptions, port: number): Promise<void>;
  open(): Promise<void>;
  changed(scope: string): void;
  exit(): void;
}

if (!parentPort) throw new Error('This module runs in a worker thread');
const desk = reach<Desk>(parentPort);

const held = new Set<Socket>();
let accept = (socket: Socket): void => void held.add(socket.on('error', () => held.delete(socket)));
let loaded: { machines: Machines; serve: (socket: Socket) => void } | undefined;

expose<OpcuaThread>(parentPort, {
  async listen(host, port) {
    const listener = createServer({ pauseOnConnect: true }, (socket) => accept(socket));
    try {
      await once(listener.listen(port, host), 'listening');
      return (listener.address() as AddressInfo).port;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      return { code, message };
    }
  },
  async load(options, port) {
    const { SecuredServer } = await import('./secured-server.ts');
    const { Machines } = await import('./machines.ts');
    const server = new SecuredServer(options, port, desk);
    await server.initialize();
    loaded = { machines: new Machines(server, desk), serve: await server.startDetached() };
  },
  async open() {
    if (!loaded) throw new Error('The OPC UA server is not loaded');
    for (const { scope } of await desk('scopes')) loaded.machines.changed(scope);
    accept = loaded.serve;
    for (const socket of held) accept(socket);
    held.clear();
  },
  changed: (scope) => loaded?.machines.changed(scope),
  exit: () => process.exit(),
});
