// The server's threads load the build, which must not be older than the sources under test.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export function setup() {
  execFileSync(process.execPath, [join(import.meta.dirname, 'build-server.mjs')], { stdio: 'inherit' });
}
