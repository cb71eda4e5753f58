import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../package-path.ts';
import { schemaText } from './schema.ts';
import { writeNewFiles } from './write-files.ts';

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

  await writeNewFiles(files);
  for (const file of files.keys()) console.log(`Created ${file}`);
  console.log(`\nIn that folder, try:\n  phaseline validate --strict .\n  phaseline test .`);
}
