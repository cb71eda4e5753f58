/** The OPC UA binding. node-opcua takes seconds to load, so it lives in a thread of its own, which nothing waits for. */
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { checkDemoStaysLocal, isLoopback } from '../../demo.ts';
import type { Settings } from '../../settings.ts';
import type { Site } from '../../site.ts';
import { openDesk } from './desk.ts';
import { expose, reach } from './remote.ts';
import type { EndpointOptions } from './secured-server.ts';
import { startThread } from './start-thread.ts';
import type { OpcuaThread } from './worker.ts';

const ALARM = 'opcua';

export interface RunningOpcua {
  url: string;
  /** Clients are held until this is called, which is once the site takes commands. */
  open(): void;
  stop(): Promise<void>;
}

function announcedNames(host: string, allowedHosts: string[]): EndpointOptions['hostNames'] {
  const name = ['0.0.0.0', '::'].includes(host) ? hostname() : host;
  return [isIPv6(name) ? `[${name}]` : name, ...(isLoopback(host) ? [] : allowedHosts)];
}

/** Resolves when the port is bound. Gives nothing if the port is in use and was not asked for. */
export async function startOpcua(site: Site, settings: Settings): Promise<RunningOpcua | undefined> {
  const { log, jobs } = site;
  const { data, demo, opcuaPort, opcuaPortGiven, allowedHosts, 'opcua.host': host = settings.host } = settings;
  await checkDemoStaysLocal({ ...settings, host }, site.store.reads);

  const worker = startThread('jobs/opcua/worker', log);
  const thread = reach<OpcuaThread>(worker);
  const changed = (scope: string): void => void thread('changed', scope);
  const exited = new Promise((resolve) => worker.once('exit', resolve)).then(() => void jobs.off('changed', changed));
  const stop = (): Promise<void> => {
    // It ends itself, since Node 20 aborts if a thread is ended while it requires an ES module.
    void thread('exit');
    return exited;
  };
  const failed = (error: unknown): void => {
    log.error({ err: error }, 'The OPC UA server has failed, and is off until the next start');
    void jobs
      .raiseAlarm(ALARM, 'The OPC UA server has failed. Restart Phaseline; the log has the cause')
      .catch(() => {});
    void stop();
  };
  worker.on('error', failed);
  expose(worker, openDesk(site, demo));

  const bound = await Promise.race([thread('listen', host, opcuaPort), exited]);
  if (typeof bound !== 'number') {
    await stop();
    if (bound?.code !== 'EADDRINUSE') {
      throw new Error(
        `Cannot listen for OPC UA on host ${host}, port ${opcuaPort}: ${bound?.message ?? 'see the log'}`,
      );
    }
    const inUse = `Port ${opcuaPort} on ${host} is already in use. Choose another with --opcua-port`;
    if (opcuaPortGiven) throw new Error(inUse);
    log.warn(`${inUse}. This server goes on without OPC UA`);
    return undefined;
  }

  const hostNames = announcedNames(host, allowedHosts);
  const loaded = thread('load', { data, demo, hostNames }, bound).then(
    () => true,
    (error: unknown) => failed(error),
  );
  const open = async (): Promise<void> => {
    if (!(await loaded)) return;
    jobs.on('changed', changed);
    await thread('open');
    await jobs.clearAlarm(ALARM);
  };
  return { url: `opc.tcp://${hostNames[0]}:${bound}`, open: () => void open().catch(failed), stop };
}
