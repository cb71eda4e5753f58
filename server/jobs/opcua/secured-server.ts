/** node-opcua's server with our endpoints, our trust list and our users. */
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import {
  AnonymousIdentityToken,
  MessageSecurityMode,
  nodesets,
  OPCUAServer,
  SecurityPolicy,
  type ISessionContext,
  type Message,
  type ServerSecureChannelLayer,
  type ServerSession,
} from 'node-opcua';
import { LIMITS } from '../../../engine/limits.ts';
import { certificateManager, refuseUserCertificates } from './certificates.ts';
import type { Desk, Pass } from './desk.ts';
import type { Remote } from './remote.ts';
import { pkiFolder } from './trust-list.ts';

export interface EndpointOptions {
  data: string;
  demo: boolean;
  /** The names that endpoints are announced under, the usual one first. */
  hostNames: [string, ...string[]];
}

/** For a client that only listens: its publish requests were let in while it still had the right. */
const RECHECK_MS = 1_000;
const PACKAGE = createRequire(import.meta.url).resolve('phaseline/package.json');
export const NODESETS = [
  nodesets.standard,
  nodesets.di,
  nodesets.ia,
  nodesets.machinery,
  nodesets.isa95JobControl,
  nodesets.machineryJobs,
  ...['isa95-jobcontrol-v1', 'phaseline-jobs'].map((name) => join(dirname(PACKAGE), `nodesets/${name}.nodeset2.xml`)),
];
const POLICIES = [
  SecurityPolicy.Basic256Sha256,
  SecurityPolicy.Aes128_Sha256_RsaOaep,
  SecurityPolicy.Aes256_Sha256_RsaPss,
];

export class SecuredServer extends OPCUAServer {
  readonly #desk: Remote<Desk>;
  readonly #passes = new WeakMap<object, Pass>();

  constructor({ data, demo, hostNames }: EndpointOptions, port: number, desk: Remote<Desk>) {
    const certificates = certificateManager(pkiFolder(data));
    super({
      port,
      hostname: hostNames[0],
      alternateHostname: hostNames.slice(1),
      nodesets: NODESETS,
      serverInfo: {
        applicationUri: `urn:${hostname()}:phaseline`,
        productUri: 'urn:phaseline',
        applicationName: 'Phaseline',
      },
      buildInfo: { productName: 'Phaseline', manufacturerName: 'Phaseline' },
      securityModes: [...(demo ? [MessageSecurityMode.None] : []), MessageSecurityMode.SignAndEncrypt],
      securityPolicies: POLICIES,
      allowAnonymous: demo,
      serverCertificateManager: certificates,
      // Never asked, since no endpoint takes a user's certificate. Without it, one is made in the home folder.
      userCertificateManager: certificates,
      maxConnectionsPerEndpoint: LIMITS.opcuaConnections,
      serverCapabilities: { maxSessions: LIMITS.opcuaConnections },
    });
    this.#desk = desk;
    this.userManager.isValidUser = (session, user, password) => this.#signIn(session, user, password);
    this.on('session_activated', (session, token) => {
      if (token instanceof AnonymousIdentityToken) this.#replacePass(session, { kind: 'anonymous' });
    });
    this.on('create_session', (session) => {
      const recheck = setInterval(() => void this.#closeIfRevoked(session), RECHECK_MS);
      session.once('session_closed', () => clearInterval(recheck));
    });
    this.on('session_closed', (session) => this.#replacePass(session, undefined));
  }

  /**
   * Starts without listening, and gives what serves a connection. The port was bound before node-opcua was loaded, and
   * its endpoint has no public way to take a socket.
   */
  async startDetached(): Promise<(socket: Socket) => void> {
    const [endpoint] = this.endpoints;
    if (!endpoint) throw new Error('The OPC UA server has no endpoint');
    refuseUserCertificates(this);
    endpoint.listen = (done) => {
      endpoint['_started'] = true;
      done();
    };
    await this.start();
    return (endpoint['_on_client_connection'] as (socket: Socket) => void).bind(endpoint);
  }

  passOf({ session }: ISessionContext): Pass | undefined {
    return session && this.#passes.get(session);
  }

  /** Every request of a session asks who that is now, so that a revoked token or a removed account ends it. */
  override on_request(message: Message, channel: ServerSecureChannelLayer): void {
    const session = this.getSession(message.request.requestHeader.authenticationToken, true);
    if (session?.status !== 'active') return super.on_request(message, channel);
    void this.#closeIfRevoked(session).then(() => channel.isOpened && super.on_request(message, channel));
  }

  async #closeIfRevoked(session: ServerSession): Promise<void> {
    if (session.status !== 'active') return;
    const actor = await this.#desk('actor', this.#passes.get(session), 'read').catch(() => undefined);
    if (!actor && session.status === 'active') this.engine.closeSession(session.authenticationToken, true, 'Forcing');
  }

  async #signIn(session: ServerSession, user: string, password: string): Promise<boolean> {
    const pass = await this.#desk('signIn', { user, password }, session.channel?.remoteAddress ?? '');
    if (pass) this.#replacePass(session, pass);
    return pass !== undefined;
  }

  #replacePass(session: ServerSession, pass: Pass | undefined): void {
    const old = this.#passes.get(session);
    if (old) void this.#desk('signOut', old);
    if (pass) this.#passes.set(session, pass);
    else this.#passes.delete(session);
  }
}
