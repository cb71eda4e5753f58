import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { OPCUACertificateManager, UserTokenType, type OPCUAServer } from 'node-opcua';

/** The data folder is ours alone, so a lock in it was left by a crash. node-opcua would wait two minutes for it. */
export function certificateManager(rootFolder: string): OPCUACertificateManager {
  for (const lock of ['mutex.lock', 'own/certs/certificate.pem.mutex.lock']) {
    rmSync(join(rootFolder, lock), { recursive: true, force: true });
  }
  return new OPCUACertificateManager({ rootFolder, automaticallyAcceptUnknownCertificate: false });
}

/** A trusted application's certificate must not pass for a user. */
export function refuseUserCertificates(server: OPCUAServer): void {
  for (const description of server.endpoints.flatMap((endpoint) => endpoint.endpointDescriptions())) {
    description.userIdentityTokens =
      description.userIdentityTokens?.filter(({ tokenType }) => tokenType !== UserTokenType.Certificate) ?? [];
  }
}
