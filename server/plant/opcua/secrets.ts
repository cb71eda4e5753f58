import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A name, never a path: a document cannot reach any other file or variable. */
const SECRET_NAME = /^\w[\w.-]*$/;

/** Read anew for each connection, so that a changed secret needs no restart. */
export async function readSecret(dataFolder: string, name: string, env = process.env): Promise<string> {
  if (!SECRET_NAME.test(name)) throw new Error(`${JSON.stringify(name)} is not the name of a secret`);
  const file = join(dataFolder, 'secrets', name);
  const variable = `PHASELINE_SECRET_${name.toUpperCase().replace(/\W/g, '_')}`;
  const secret = await readFile(file).then(
    (bytes) => new TextDecoder().decode(bytes).replace(/[\r\n]+$/, ''),
    (cause: NodeJS.ErrnoException) => {
      if (cause.code === 'ENOENT') return env[`PHASELINE_SECRET_${name}`] ?? env[variable];
      throw new Error(`The secret ${name} cannot be read from ${file} (${cause.code})`, { cause });
    },
  );
  if (!secret) throw new Error(`The secret ${name} is not set. Put it in the file ${file}, or in ${variable}`);
  return secret;
}
