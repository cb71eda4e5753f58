import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '../failure.ts';
import { packagePath } from '../package-path.ts';
import { schemaText } from './schema.ts';

const DOCUMENTS = ['phases/fill-tank.yaml', 'units/tank-1.yaml', 'scenarios/fill-tank.yaml'];
/** Hidden, so that a shell's `*` does not offer it as a document. */
const SCHEMA = '.phaseline/schema.json';

/** `phaseline init`. The folder may hold other things, but nothing is written if one of these files is there. */
export async function init(folder: string): Promise<void> {
  const files = new Map<string, string>();
  for (const name of DOCUMENTS) {
    const text = await readFile(packagePath(`starter/${name}`), 'utf8');
    files.set(join(folder, name), `# yaml-language-server: $schema=../${SCHEMA}\n${text}`);
  }
  files.set(join(folder, SCHEMA), schemaText());

  for (const file of files.keys()) {
    if (await lstat(file).catch(() => null)) throw new Error(`${file} exists already, so nothing was written`);
  }
  try {
    for (const file of files.keys()) await mkdir(dirname(file), { recursive: true });
    for (const [file, text] of files) await writeFile(file, text, { flag: 'wx' });
  } catch (cause) {
    throw new Error(`Cannot write into ${folder}: ${reasonFor(cause)}`, { cause });
  }
  for (const file of files.keys()) console.log(`Created ${file}`);
  console.log(`\nIn that folder, try:\n  phaseline validate --strict .\n  phaseline test .`);
}

function reasonFor(error: unknown): string {
  const { code, path } = error as NodeJS.ErrnoException;
  return code === 'ENOTDIR' || code === 'EEXIST' ? `a file is in the way of ${path}` : messageOf(error);
}
