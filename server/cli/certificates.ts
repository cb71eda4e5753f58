/** `phaseline opcua`: which clients and which equipment are trusted. It works whether or not a server is running. */
import { existsSync } from 'node:fs';
import { listCertificates, setStanding, type Standing } from '../jobs/opcua/trust-list.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { printable } from './render-problem.ts';

function dataFolder({ data, config }: Flags): string {
  const folder = loadSettings({ data, config }, process.env).data;
  if (!existsSync(folder)) throw new Error(`There is no Phaseline data in ${folder}`);
  return folder;
}

export async function list(flags: Flags): Promise<number> {
  const listed = await listCertificates(dataFolder(flags));
  if (listed.length === 0) console.log('No client or equipment has shown a certificate yet.');
  for (const { thumbprint, standing, certificate } of listed) {
    const names = [certificate.subject.replaceAll('\n', ', '), certificate.subjectAltName ?? ''].join('  ');
    console.log(`${thumbprint}  ${standing.padEnd(8)}  ${printable(names)}`.trimEnd());
  }
  return 0;
}

export async function mark(which: string, standing: Standing, flags: Flags): Promise<number> {
  console.log(`${await setStanding(dataFolder(flags), which, standing)} is ${standing}.`);
  return 0;
}
