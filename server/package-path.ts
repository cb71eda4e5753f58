import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('phaseline/package.json'));

/** A file or folder that ships with the product. The build moves modules about, so none may go by its own place. */
export function packagePath(path: string): string {
  return join(ROOT, path);
}
