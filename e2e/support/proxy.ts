/** A TCP proxy on loopback that can go silent, as a cut cable does, and later deliver what it held. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Proxy {
  port: number;
  /** Nothing passes either way, not even the end of a connection. */
  cut(): void;
  /** What was sent toward those who dialled, and is held. */
  held(): string;
  /** Delivers what was held, in order, and passes bytes again. */
  release(): void;
  close(): void;
}

export async function startProxy(targetPort: number): Promise<Proxy> {
  const sockets = new Set<Socket>();
  let queue: (() => void)[] | undefined;
  let held = '';
  const pass = (deliver: () => void): void => void (queue ? queue.push(deliver) : deliver());
  const relay = (from: Socket, to: Socket): void => {
    sockets.add(from.setNoDelay());
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    from.on('close', () => pass(() => to.end()));
    from.on('error', () => {});
  };
  const server = createServer((near) => {
    const far = connect(targetPort, '127.0.0.1');
    relay(near, far);
    relay(far, near);
    far.on('data', (chunk) => (held += queue ? chunk.toString('latin1') : ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    cut: () => void (queue ??= []),
    held: () => held,
    release() {
      const due = queue ?? [];
      [queue, held] = [undefined, ''];
      for (const deliver of due) deliver();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
