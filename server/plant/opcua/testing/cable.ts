/** A link on which requests can be held up, and delivered late. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Cable {
  port: number;
  /** The present connections go silent, and what the client sends on them is kept. New ones work. */
  strand(): void;
  /** Closes the client's end of those. The server does not learn of it. */
  drop(): void;
  keptBytes(): number;
  /** Delivers what was kept, and resolves when the server has dealt with it. */
  deliver(): Promise<unknown>;
  close(): void;
}

export async function layCable(serverPort: number): Promise<Cable> {
  const pairs: { near: Socket; far: Socket }[] = [];
  let stranded: { near: Socket; far: Socket; kept: Buffer[] }[] = [];
  const listener = createServer((near) => {
    const far = connect(serverPort, '127.0.0.1');
    for (const socket of [near, far]) socket.setNoDelay().on('error', () => {});
    near.pipe(far).pipe(near);
    pairs.push({ near, far });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (listener.address() as AddressInfo).port,
    strand() {
      stranded = pairs.map(({ near, far }) => {
        const kept: Buffer[] = [];
        near.unpipe().on('data', (chunk: Buffer) => kept.push(chunk));
        near.resume();
        far.unpipe().resume();
        return { near, far, kept };
      });
    },
    drop: () => stranded.forEach(({ near }) => near.destroy()),
    keptBytes: () => Buffer.concat(stranded.flatMap(({ kept }) => kept)).length,
    deliver: () =>
      Promise.all(
        stranded
          .filter(({ far }) => far.writable)
          .map(({ far, kept }) => new Promise((resolve) => far.once('close', resolve).end(Buffer.concat(kept)))),
      ),
    close() {
      listener.close();
      for (const { near, far } of pairs) for (const socket of [near, far]) socket.destroy();
    },
  };
}
