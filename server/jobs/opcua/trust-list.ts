/** The clients' certificates in the data folder. A running server watches these folders, so a move counts at once. */
import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export type Standing = 'trusted' | 'rejected';

export interface ClientCertificate {
  /** SHA-1 in lower-case hexadecimal, as OPC UA clients show it. */
  thumbprint: string;
  standing: Standing;
  certificate: X509Certificate;
  file: string;
}

export function pkiFolder(data: string): string {
  return join(data, 'opcua', 'pki');
}

function folderOf(data: string, standing: Standing): string {
  return join(pkiFolder(data), standing === 'trusted' ? 'trusted/certs' : 'rejected');
}

function thumbprintOf(certificate: X509Certificate): string {
  return certificate.fingerprint.replaceAll(':', '').toLowerCase();
}

async function readCertificate(file: string): Promise<X509Certificate> {
  try {
    return new X509Certificate(await readFile(file));
  } catch (cause) {
    throw new Error(`${file} is not a certificate in PEM or DER`, { cause });
  }
}

export async function listCertificates(data: string): Promise<ClientCertificate[]> {
  const found: ClientCertificate[] = [];
  for (const standing of ['trusted', 'rejected'] as const) {
    const folder = folderOf(data, standing);
    const names = existsSync(folder) ? await readdir(folder) : [];
    for (const name of names.filter((each) => /\.(?:pem|der|crt|cer)$/i.test(each)).sort()) {
      const file = join(folder, name);
      const certificate = await readCertificate(file);
      found.push({ thumbprint: thumbprintOf(certificate), standing, certificate, file });
    }
  }
  return found;
}

/** `which` is a certificate's file, or the thumbprint of one that is listed. Gives its thumbprint. */
export async function setStanding(data: string, which: string, standing: Standing): Promise<string> {
  const listed = await listCertificates(data);
  const typed = which.replace(/[\s:]/g, '').toLowerCase();
  const certificate = existsSync(which)
    ? await readCertificate(which)
    : listed.find(({ thumbprint }) => thumbprint === typed)?.certificate;
  if (!certificate) throw new Error(`${which} is neither a file nor a thumbprint that "phaseline opcua list" shows`);

  const thumbprint = thumbprintOf(certificate);
  const copies = listed.filter((each) => each.thumbprint === thumbprint);
  if (!copies.some((copy) => copy.standing === standing)) {
    await mkdir(folderOf(data, standing), { recursive: true });
    await writeFile(join(folderOf(data, standing), `${thumbprint}.pem`), certificate.toString());
  }
  for (const copy of copies) if (copy.standing !== standing) await rm(copy.file);
  return thumbprint;
}
