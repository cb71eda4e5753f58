/** A TCP proxy on loopback that can go silent, as a cut cable does, and later deliver what it held. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Proxy {
  port: number;
  /** Nothing passes either way, not even the end of a connection. */
  cut(): void;
  /** Cuts when this text is next on its way to one who dialled, so that it is the first thing held. */
  cutAt(text: string): Promise<void>;
  /** Delivers what was held, in order, and passes bytes again. */
  release(): void;
  close(): void;
}

export async function startProxy(targetPort: number): Promise<Proxy> {
  const sockets = new Set<Socket>();
  let queue: (() => void)[] | undefined;
  let trap: { text: string; sprung: () => void } | undefined;
  const pass = (deliver: () => void): unknown => (queue ? queue.push(deliver) : deliver());
  const relay = (from: Socket, to: Socket): void => {
    sockets.add(from.setNoDelay());
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    from.on('close', () => pass(() => to.end()));
    from.on('error', () => {});
  };
  const server = createServer((near) => {
    const far = connect(targetPort, '127.0.0.1');
    far.on('data', (chunk) => {
      if (!trap || !chunk.includes(trap.text)) return;
      queue ??= [];
      trap.sprung();
      trap = undefined;
    });
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    cut: () => void (queue ??= []),
    cutAt: (text) => new Promise((sprung) => (trap = { text, sprung })),
    release() {
      const due = queue ?? [];
      queue = undefined;
      for (const deliver of due) deliver();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
