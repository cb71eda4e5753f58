/** The certificate with which this process shows itself to equipment. It is made once and kept in the data folder. */
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InMemoryCertificateKeyPairProvider } from 'node-opcua';
import { pkiFolder } from '../../../jobs/opcua/trust-list.ts';

const VALID_DAYS = 20 * 365;

export type Identity = InMemoryCertificateKeyPairProvider;

/** Beside the trust list, so that a backup has it. */
export function certificateFile(dataFolder: string): string {
  return join(pkiFolder(dataFolder), 'client', 'certificate.pem');
}

async function load(dataFolder: string): Promise<Identity> {
  const file = certificateFile(dataFolder);
  const keyFile = join(file, '..', 'private-key.pem');
  if (existsSync(file)) {
    const { raw } = new X509Certificate(await readFile(file));
    return new InMemoryCertificateKeyPairProvider([raw], { hidden: createPrivateKey(await readFile(keyFile)) });
  }
  const made = new InMemoryCertificateKeyPairProvider();
  await made.ensureCertificateExists({
    applicationUri: `urn:${hostname()}:phaseline:client`,
    subject: '/CN=Phaseline client/O=Phaseline',
    dns: [hostname()],
    validity: VALID_DAYS,
  });
  const pem = made.getPrivateKey().hidden as string;
  await mkdir(join(file, '..'), { recursive: true });
  await writeFile(keyFile, pem, { mode: 0o600, flush: true });
  // The certificate comes last and whole, so that a crash leaves both or is made good at the next start.
  await writeFile(`${file}.draft`, new X509Certificate(made.getCertificate()).toString(), { flush: true });
  await rename(`${file}.draft`, file);
  return made;
}

let loading: Promise<Identity> | undefined;

export function identityIn(dataFolder: string): Promise<Identity> {
  loading ??= load(dataFolder).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
