import { findProgram, installCommand } from '../../scripts/programs.mjs';

/** `python` is one that has asyncua. */
export function programPath(name: 'mosquitto' | 'nats-server' | 'postgres' | 'python' | 'valkey-server'): string {
  const path = findProgram(name);
  if (!path) throw new Error(`There is no ${name} for this test. To mend this, run: ${installCommand(name)}`);
  return path;
}
