/** The main thread's side of the thread in which node-opcua runs. It is started when needed, and again if it dies. */
import type { Logger } from 'pino';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import { messageOf } from '../../failure.ts';
import { expose, reach, type Remote } from '../../jobs/opcua/remote.ts';
import { startThread } from '../../jobs/opcua/start-thread.ts';
import { Link } from './link.ts';
import { readSecret } from './secrets.ts';
import type { ClientThread, Dialled, LinkEvents } from './wire.ts';

export class Dialler {
  readonly #dataFolder: string;
  readonly #log: Logger;
  readonly #links = new Map<number, Link>();
  #attempts = 0;
  #running: { thread: Remote<ClientThread>; exited: Promise<void> } | undefined;

  constructor(dataFolder: string, log: Logger) {
    this.#dataFolder = dataFolder;
    this.#log = log;
  }

  /** The link is there at once, so that it can be closed while it is being dialled. */
  dial(connection: UnitConnection): { link: Link; dialled: Promise<Dialled> } {
    const id = this.#attempts++;
    const link = new Link(id, (this.#running ??= this.#start()).thread);
    this.#links.set(id, link);
    void link.ended.then(() => this.#links.delete(id));
    return { link, dialled: this.#signIn(link, connection) };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#links.values()].map((link) => link.close()));
    // It ends itself, since Node 20 aborts if a thread is ended while it requires an ES module.
    void this.#running?.thread('exit');
    await this.#running?.exited;
  }

  async #signIn(link: Link, connection: UnitConnection): Promise<Dialled> {
    const dataFolder = this.#dataFolder;
    const { passwordSecret } = connection;
    try {
      const password = passwordSecret === undefined ? undefined : await readSecret(dataFolder, passwordSecret);
      if (link.problem !== undefined) return { ok: false, problem: link.problem };
      return await link.dial({ dataFolder, connection, password });
    } catch (error) {
      link.lose(messageOf(error));
      return { ok: false, problem: messageOf(error) };
    }
  }

  #start(): { thread: Remote<ClientThread>; exited: Promise<void> } {
    const worker = startThread('plant/opcua/client/worker', this.#log);
    expose<LinkEvents>(worker, {
      changed: (link, indexes) => this.#links.get(link)?.onChanged?.(indexes),
      lost: (link, problem) => this.#links.get(link)?.lose(problem),
    });
    worker.on('error', (err) => this.#log.error({ err }, 'The OPC UA client has failed, and is started again'));
    const exited = new Promise<void>((resolve) =>
      worker.once('exit', () => {
        this.#running = undefined;
        for (const link of this.#links.values()) link.lose('the OPC UA client failed; the log has the cause');
        resolve();
      }),
    );
    return { thread: reach<ClientThread>(worker), exited };
  }
}
