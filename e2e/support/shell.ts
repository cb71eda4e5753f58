/** Runs the manual's commands as a reader would paste them. */
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

const PRELUDE = `
phaseline() { "$NODE" "$CHECKOUT/dist/server/cli/main.js" "$@"; }
npx() { "$@"; }
`;

/** Gives the standard output, and rejects at the first command that fails. `phaseline` is the build. */
export async function bash(script: string, cwd = CHECKOUT): Promise<string> {
  const env = { ...process.env, FORCE_COLOR: undefined, NODE: process.execPath, CHECKOUT, no_proxy: '127.0.0.1' };
  const { stdout } = await promisify(execFile)('bash', ['-ec', PRELUDE + script], { cwd, env, timeout: 90_000 });
  return stdout;
}
