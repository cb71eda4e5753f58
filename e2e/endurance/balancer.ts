/** One address for several nodes. Each request goes to one at random, dead or alive, and fails as that node does. */
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';

function headOf({ method, url, headersDistinct }: IncomingMessage): string {
  const headers = Object.entries(headersDistinct).map(([name, values]) => `${name}: ${values?.join(', ')}`);
  return [`${method} ${url} HTTP/1.1`, ...headers, '', ''].join('\r\n');
}

export async function startBalancer(ports: number[]): Promise<{ url: string; close(): void }> {
  const any = () => ({ host: '127.0.0.1', port: Number(ports[randomInt(ports.length)]) });
  const server = createServer((asked, answer) => {
    const passed = request({ ...any(), method: asked.method, path: asked.url, headers: asked.headers }, (reply) =>
      pipeline(reply, answer.writeHead(Number(reply.statusCode), reply.headers), () => {}),
    );
    asked.pipe(passed).on('error', () => answer.destroy());
  });
  server.on('upgrade', (asked, near) => {
    const far = connect(any());
    far.write(headOf(asked));
    pipeline(near, far, near, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
