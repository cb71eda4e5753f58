/** The certificates of clients and of equipment in the data folder. A move counts without a restart. */
import { randomUUID, X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../../engine/limits.ts';

export type Standing = 'trusted' | 'rejected';

export interface ListedCertificate {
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

export function thumbprintOf(certificate: X509Certificate): string {
  return certificate.fingerprint.replaceAll(':', '').toLowerCase();
}

async function readCertificate(file: string): Promise<X509Certificate> {
  try {
    return new X509Certificate(await readFile(file));
  } catch (cause) {
    throw new Error(`${file} is not a certificate in PEM or DER`, { cause });
  }
}

export async function listCertificates(data: string): Promise<ListedCertificate[]> {
  const found: ListedCertificate[] = [];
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

/** Whole or not at all, since others read the folder meanwhile. */
async function enter(data: string, certificate: X509Certificate, standing: Standing): Promise<void> {
  await mkdir(folderOf(data, standing), { recursive: true });
  const draft = join(pkiFolder(data), `${randomUUID()}.draft`);
  await writeFile(draft, certificate.toString());
  await rename(draft, join(folderOf(data, standing), `${thumbprintOf(certificate)}.pem`));
}

/** One that is not known yet is listed as rejected, so that it can be trusted by its thumbprint. */
export async function isTrusted(data: string, certificate: X509Certificate): Promise<boolean> {
  const listed = await listCertificates(data);
  const copies = listed.filter((each) => each.certificate.raw.equals(certificate.raw));
  if (copies.length > 0) return copies.every(({ standing }) => standing === 'trusted');
  const rejected = listed.filter(({ standing }) => standing === 'rejected');
  if (rejected.length < LIMITS.rejectedCertificates) await enter(data, certificate, 'rejected');
  return false;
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
  if (!copies.some((copy) => copy.standing === standing)) await enter(data, certificate, standing);
  for (const copy of copies) if (copy.standing !== standing) await rm(copy.file);
  return thumbprint;
}
