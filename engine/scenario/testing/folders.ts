import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { admit } from '../../admission/index.ts';

/** `folder` is relative to the root of the project. */
export function admitFolder(folder) {
  const root = join(import.meta.dirname, '../../..', folder);
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
  return admit(names.map((file) => ({ file, text: readFileSync(join(root, file), 'utf8') })));
}
