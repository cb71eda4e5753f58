/** The thread in which node-opcua's client runs. */
import { parentPort } from 'node:worker_threads';
import { expose, reach } from '../../../jobs/opcua/remote.ts';
import { within } from '../deadline.ts';
import type { ClientThread, LinkEvents } from '../wire.ts';
import { abandon } from './abandoned.ts';
import { forbidResending } from './address-space.ts';
import { dial } from './dial.ts';
import { Session } from './session.ts';

const GOODBYE_MS = 1_000;

if (!parentPort) throw new Error('This module runs in a worker thread');
const tell = reach<LinkEvents>(parentPort);
const links = new Map<number, { requests: Session; hangUp(politely: boolean): Promise<void> }>();

expose<ClientThread>(parentPort, {
  async dial(link, dialling) {
    const reached = await dial(dialling);
    if (!reached.ok) return reached;
    const { client, session, ...dialled } = reached;
    forbidResending(session);
    const requests = new Session(session, (indexes) => void tell('changed', link, indexes));
    client.on('close', () => void tell('lost', link, 'the connection was closed'));
    // node-opcua replaces an expired session by itself, and the new one would pass for the old.
    session.on('session_restored', () => void tell('lost', link, 'the server ended the session'));
    links.set(link, {
      requests,
      async hangUp(politely) {
        if (politely && requests.unanswered === 0) await within(GOODBYE_MS, '', session.close()).catch(() => {});
        else abandon(dialling.connection, session, requests.unanswered > 0);
        void client.disconnect();
      },
    });
    return dialled;
  },
  request(link, name, args) {
    const requests = links.get(link)?.requests;
    if (!requests) throw new Error('the connection was closed');
    return Reflect.apply(requests[name], requests, args) as Promise<unknown>;
  },
  async hangUp(link, politely) {
    const held = links.get(link);
    links.delete(link);
    await held?.hangUp(politely);
  },
  exit: () => process.exit(),
});
