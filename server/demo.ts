import { BlockList, isIP } from 'node:net';
import { loadDocuments, type LoadedDocument } from '../engine/documents/load.ts';
import type { JobConfiguration } from '../engine/jobs/index.ts';
import { addDemoAccounts, demoAccounts } from './accounts/accounts.ts';
import { readFiles } from './cli/read-files.ts';
import { timestamp } from './clock.ts';
import type { SourceFile } from './library/admission-worker.ts';
import { latestVersions } from './library/versions.ts';
import { packagePath } from './package-path.ts';
import type { Settings } from './settings.ts';
import type { Site } from './site.ts';
import type { Database } from './store/schema.ts';

export const EXAMPLES = packagePath('examples');
const AUTHOR = 'demo';

const SCOPE = 'demo.line1';
const STATION: JobConfiguration[] = [
  {
    kind: 'workmaster',
    id: 'buffered-product',
    value: {
      id: 'buffered-product',
      description: { locale: 'en', text: 'Make a buffer, react it, and dose it to strength' },
    },
  },
  { kind: 'equipment', id: 'mixer-1', value: { id: 'mixer-1' } },
  { kind: 'equipment', id: 'reactor-1', value: { id: 'reactor-1' } },
  { kind: 'materialclass', id: 'product', value: { materialClassId: 'product' } },
  { kind: 'materialdefinition', id: 'buffered-product', value: { materialDefinitionId: 'buffered-product' } },
];

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
}

/** The demo's passwords are public, so no other machine may reach a server that has them. */
export async function checkDemoStaysLocal({ host, data, databaseUrl, demo }: Settings, db: Database): Promise<void> {
  if (isLoopback(host)) return;
  if (demo) throw new Error(`--demo runs on a loopback host only, not on ${host}, since its passwords are public`);
  const accounts = await demoAccounts(db);
  if (accounts.length === 0) return;
  throw new Error(
    `The ${databaseUrl ? 'database' : `data folder ${data}`} still has the demo accounts (${accounts.join(', ')}), so it is served on a loopback host ` +
      `only, not on ${host}. Remove them with: phaseline user remove NAME`,
  );
}

/** Saves the examples that are new, and those that have changed while their latest version is still the demo's own. */
export async function loadExamples({ store, library }: Site, files: SourceFile[]): Promise<void> {
  const rows = await latestVersions(store.reads).select(['kind', 'name', 'author', 'text']).execute();
  const latest = new Map(rows.map((row) => [`${row.kind}/${row.name}`, row]));
  // What a person of that name has saved cannot be told from the demo's own.
  const namesake = await store.reads
    .selectFrom('accounts')
    .select('name')
    .where('name', '=', AUTHOR)
    .executeTakeFirst();
  const isDue = ({ kind, name, text }: Pick<LoadedDocument, 'kind' | 'name' | 'text'>): boolean => {
    const stored = latest.get(`${kind}/${name}`);
    return !stored || (!namesake && stored.author === AUTHOR && stored.text !== text);
  };
  // Parsing is quick and admission is not, so a start with nothing new goes without it.
  if (files.some(({ text }) => loadDocuments(text).some(isDue))) await library.save(files, AUTHOR, { only: isDue });
}

export async function loadDemo(site: Site): Promise<void> {
  const { store, clock, jobs } = site;
  await loadExamples(site, await readFiles([EXAMPLES]));
  if ((await jobs.station(SCOPE)).entries.length === 0)
    await Promise.all(STATION.map((entry) => jobs.configure({ scope: SCOPE, actor: AUTHOR, entry })));
  if ((await demoAccounts(store.reads)).length === 0)
    await addDemoAccounts(store, { at: timestamp(clock), actor: AUTHOR });
}
