import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import type { Logger } from 'pino';
import { createApp, type Entrance } from './api/app.ts';
import { serveEdges } from './api/edge-sockets.ts';
import { serveSockets } from './api/sockets.ts';
import { systemClock, timestamp } from './clock.ts';
import { openCluster } from './cluster/open.ts';
import { makeDemoHistory } from './demo-history.ts';
import { openDemoLab } from './demo-lab.ts';
import { checkDemoStaysLocal, isLoopback, loadDemo } from './demo.ts';
import { messageOf } from './failure.ts';
import { listenForStateTopics } from './jobs/brokers/state-topics-check.ts';
import { bindBroker } from './jobs/events/binding.ts';
import type { JobAcceptance } from './jobs/index.ts';
import { startOpcua } from './jobs/opcua/index.ts';
import { SEND_WITHIN_MS } from './cluster/membership.ts';
import { Metrics } from './metrics/metrics.ts';
import { OpcuaClients } from './plant/opcua/index.ts';
import type { Settings } from './settings.ts';
import { Site } from './site.ts';
import { openStore } from './store/open.ts';
import { lockDataFolder } from './store/sqlite.ts';
import { createWebServer, schemeOf } from './web-server.ts';

export interface RunningServer {
  url: string;
  opcuaUrl?: string;
  site: Site;
  stop(): Promise<void>;
}

const SWEEP_MS = 3_600_000;
/** How long answers that are under way get to leave, at a shutdown. */
const FAREWELL_MS = 1_000;

async function listen(http: Server, settings: Settings): Promise<string> {
  const { host, port } = settings;
  try {
    await once(http.listen(port, host), 'listening');
  } catch (error) {
    const inUse = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    throw new Error(
      inUse
        ? `Port ${port} on ${host} is already in use. Choose another with --port`
        : `Cannot listen on host ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  return `${schemeOf(settings)}://${isIPv6(host) ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`;
}

async function close(http: Server): Promise<void> {
  const closed = new Promise((resolve) => http.close(resolve));
  await Promise.race([closed, once(AbortSignal.timeout(FAREWELL_MS), 'abort')]);
  http.closeAllConnections();
}

function hostNames({ host, allowedHosts }: Settings): string[] {
  const own = isLoopback(host) ? [] : [host, hostname()];
  return ['localhost', ...own, ...allowedHosts].map((name) => name.toLowerCase());
}

/** The address of every interface is none that another machine could use. */
function publicUrlOf({ publicUrl, host, allowedHosts }: Settings, url: string): string {
  if (publicUrl) return publicUrl;
  const address = new URL(url);
  if (['0.0.0.0', '::'].includes(host)) address.hostname = allowedHosts[0] ?? hostname();
  return address.origin;
}

function acceptanceOf(settings: Settings): JobAcceptance {
  return {
    checkEquipmentId: settings['jobAcceptance.checkEquipmentId'],
    checkMaterialClassId: settings['jobAcceptance.checkMaterialClassId'],
    checkMaterialDefinitionId: settings['jobAcceptance.checkMaterialDefinitionId'],
    checkPersonnelId: settings['jobAcceptance.checkPersonnelId'],
    checkPhysicalAssetId: settings['jobAcceptance.checkPhysicalAssetId'],
    checkWorkMaster: settings['jobAcceptance.checkWorkMaster'],
    checkMaxDownloadableJobOrders: settings['jobAcceptance.checkMaxDownloadableJobOrders'],
    maxDownloadableJobOrders: settings['jobAcceptance.maxDownloadableJobOrders'],
  };
}

/** All that can refuse a start comes before the first run is touched. */
export async function startServer(settings: Settings, log: Logger): Promise<RunningServer> {
  const undo: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    if (!settings.databaseUrl) undo.push(lockDataFolder(settings.data));
    const stateTopics = listenForStateTopics(settings);
    undo.push(() => stateTopics?.close());
    const metrics = new Metrics();
    const opened = metrics.timing(await openStore(settings));
    undo.push(() => opened.close());
    await checkDemoStaysLocal(settings, opened.reads);
    const node = settings.databaseUrl ? await openCluster(settings, opened, log) : undefined;
    undo.push(() => node?.close());
    const [cluster, store] = [node?.cluster, node?.cluster.store ?? opened];

    const thresholds = {
      unscannedMs: settings['engine.unscannedSeconds'] * 1_000,
      controlGapMs: settings['engine.controlGapSeconds'] * 1_000,
    };
    const accountPolicy = {
      lockAfter: settings['accounts.lockAfter'],
      lockForMs: settings['accounts.lockFor'],
      idleMs: settings['accounts.idleSignOut'],
    };
    const parts = { store, clock: systemClock, log, thresholds, accountPolicy, acceptance: acceptanceOf(settings) };
    const sendWithinMs = settings.databaseUrl ? SEND_WITHIN_MS : undefined;
    const driver = new OpcuaClients({ dataFolder: settings.data, log, sendWithinMs });
    const site = new Site({ ...parts, driver, cluster }, settings['history.retentionDays']);
    metrics.watch(site);
    let open = (): void => {};
    const entrance: Entrance = {
      site,
      settings,
      metrics,
      hostNames: hostNames(settings),
      started: new Promise<void>((resolve) => (open = resolve)),
    };
    const http = createWebServer(settings, createApp(entrance));
    // The host stops first, so that whoever waits for a commit still gets the answer.
    undo.push(
      () => close(http),
      serveSockets(http, entrance),
      serveEdges(http, entrance),
      () => site.stop(),
    );
    const url = await listen(http, settings);
    if (cluster) cluster.membership.url = publicUrlOf(settings, url);
    const servesOpcua = settings['opcua.enabled'] && settings.roles.includes('processor');
    const opcua = servesOpcua ? await startOpcua(site, settings) : undefined;
    undo.push(() => opcua?.stop());
    stateTopics?.check();

    // It is made in virtual time, which no other node could share.
    if (settings.demo && settings.demoHistory && !cluster) await makeDemoHistory(store, log, systemClock.now().wallMs);
    await site.start();
    if (settings.demo) {
      await (cluster ? cluster.turns.take('demo', () => loadDemo(site)) : loadDemo(site));
      undo.push(openDemoLab(site));
    }
    if (settings['bindings.machineryJobs.url']) {
      const binding = bindBroker(site, { ...settings, publicUrl: publicUrlOf(settings, url) });
      entrance.publisher = binding.publisher;
      undo.push(() => binding.stop());
    }
    if (settings['bindings.machineryJobs.url'] || site.cluster) metrics.watchPublisher(site);
    const sweep = (): void => {
      store
        .write('sweepExpired', timestamp(site.clock))
        .catch((error: unknown) => log.error({ err: error }, 'Expired sessions could not be removed'));
    };
    const sweeper = setInterval(sweep, SWEEP_MS);
    undo.push(() => clearInterval(sweeper));
    undo.push(() => (entrance.stopping = true));
    open();
    opcua?.open();
    return { url, opcuaUrl: opcua?.url, site, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
