/** node-opcua's server around the plant's units. */
import { createHash, timingSafeEqual } from 'node:crypto';
import { hostname } from 'node:os';
import { LogLevel, MessageSecurityMode, OPCUAServer, SecurityPolicy, setLogLevel } from 'node-opcua';
import { LIMITS } from '../../../engine/limits.ts';
import { certificateManager, refuseUserCertificates } from '../../jobs/opcua/certificates.ts';
import { addUnits } from './address-space.ts';
import type { ServedUnit } from './served-unit.ts';

export interface EndpointOptions {
  host: string;
  port: number;
  /** Where its certificate is kept. */
  pkiFolder: string;
  /** With one, nobody else gets in, and nothing travels unsigned. */
  account?: { user: string; password: string };
}

export interface Endpoint {
  url: string;
  close(): Promise<void>;
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export async function openEndpoint(units: readonly ServedUnit[], options: EndpointOptions): Promise<Endpoint> {
  const { host, port, pkiFolder, account } = options;
  // Its warnings go to standard output, and one urges a weaker Node for the sake of a policy that is not offered here.
  setLogLevel(LogLevel.Error);
  const announced = host === '0.0.0.0' || host === '::' ? hostname() : host;
  const certificates = certificateManager(pkiFolder);
  certificates.automaticallyAcceptUnknownCertificate = true;
  const { None, Sign, SignAndEncrypt } = MessageSecurityMode;
  const server = new OPCUAServer({
    host,
    port,
    hostname: announced,
    serverInfo: {
      applicationUri: `urn:${hostname()}:phaseline:plant`,
      productUri: 'urn:phaseline',
      applicationName: 'Phaseline plant',
    },
    securityModes: [...(account ? [] : [None]), Sign, SignAndEncrypt],
    securityPolicies: [SecurityPolicy.Basic256Sha256],
    allowAnonymous: !account,
    userManager: {
      isValidUser: (user: string, password: string) =>
        user === account?.user && timingSafeEqual(digest(password), digest(account.password)),
    },
    serverCertificateManager: certificates,
    userCertificateManager: certificates,
    maxConnectionsPerEndpoint: LIMITS.opcuaConnections,
    serverCapabilities: { maxSessions: LIMITS.opcuaConnections },
  });
  await server.initialize();
  const { addressSpace } = server.engine;
  if (!addressSpace) throw new Error('The OPC UA server has no address space');
  addUnits(addressSpace, units);
  refuseUserCertificates(server);
  await server.start();
  const authority = announced.includes(':') ? `[${announced}]` : announced;
  return { url: `opc.tcp://${authority}:${server.endpoints[0]?.port ?? port}`, close: () => server.shutdown(0) };
}
