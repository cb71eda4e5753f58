import { destination, pino, type Logger } from 'pino';

/**
 * JSON lines on standard error. Output that cannot be written, as on a full disk, must neither end nor block a process
 * that runs the plant. Such lines wait in memory, and go out before the next one that can be written.
 */
export function openLog(level: string): Logger {
  const output = destination({ dest: 2, sync: false });
  let failing = false;
  output.on('error', () => (failing = true)).on('write', () => (failing = false));
  process.stdout.on('error', () => {});
  // pino's own flush at the exit would try again for ever.
  process.prependListener('exit', () => failing && output.destroy());
  return pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime }, output);
}
