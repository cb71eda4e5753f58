/** The built product as a real process on loopback. */
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { createDatabase } from './postgres.ts';
import { temporaryFolder } from './scratch.ts';

export { temporaryFolder };

const CLI = fileURLToPath(new URL('../../dist/server/cli/main.js', import.meta.url));

export interface ServerOptions {
  /** A new, temporary one by default. */
  data?: string;
  /** A free one by default. */
  port?: number;
  demo?: boolean;
  /** Off by default, since it takes seconds to load. */
  opcua?: boolean;
  env?: Record<string, string>;
  /** Takes its standard error, which `log` then lacks. */
  logFile?: string;
  /** The `phaseline` of an installed copy, in place of the build. */
  cli?: string;
}

export interface RunningServer {
  url: string;
  port: number;
  /** With the option `opcua`. */
  opcuaUrl?: string;
  data: string;
  pid: number;
  /** Its standard error so far. */
  log(): string;
  /** SIGKILL, and waits for the exit. */
  kill(): Promise<void>;
  /** SIGTERM, and gives the exit code. */
  stop(): Promise<number | null>;
  /** On the same data and port, after a kill if this one still runs. */
  restart(): Promise<RunningServer>;
}

/** The runner forces colour on what it starts. */
const INHERITED = { ...process.env, FORCE_COLOR: undefined };

/** With TEST_DATABASE=postgres, the database that stands in for each data folder of `startServer`. */
const databases = new Map<string | undefined, string>();

function environment(args: string[], own: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { ...INHERITED, PHASELINE_DATABASE_URL: databases.get(args[args.indexOf('--data') + 1]), ...own };
}

const children = new Set<ChildProcess>();
// Before their folders are removed.
process.prependListener('exit', () => children.forEach((child) => child.kill('SIGKILL')));

/** A command that goes on running. */
export interface Launched {
  pid: number;
  /** Its standard output so far. */
  output: () => string;
  /** Its standard error so far. */
  log: () => string;
  /** Waits for this on standard output. Rejects, with the log, if the process exits first. */
  prints: (pattern: RegExp) => Promise<RegExpExecArray>;
  /** SIGKILL, and waits for the exit. */
  kill: () => Promise<void>;
  /** SIGTERM, and gives the exit code. */
  stop: () => Promise<number | null>;
}

export function launch(args: string[], env: Record<string, string> = {}, logFile?: string, cli = CLI): Launched {
  const errors = logFile ? openSync(logFile, 'a') : 'pipe';
  const child = spawn(process.execPath, [cli, ...args], {
    env: environment(args, env),
    stdio: ['ignore', 'pipe', errors],
  }) as ChildProcess & { stdout: Readable };
  if (errors !== 'pipe') closeSync(errors);
  children.add(child);
  const closed = once(child, 'close').then(() => children.delete(child));
  let [output, log] = ['', ''];
  child.stdout.on('data', (chunk) => (output += chunk));
  child.stderr?.on('data', (chunk) => (log += chunk));
  const end = async (signal: NodeJS.Signals): Promise<number | null> => {
    child.kill(signal);
    await closed;
    return child.exitCode;
  };
  const prints = (pattern: RegExp): Promise<RegExpExecArray> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(output);
        if (match) resolve(match);
        else child.stdout.once('data', look);
      };
      look();
      void closed.then(() => reject(new Error(`phaseline ${args[0]} exited before it was ready:\n${log}`)));
    });
  return {
    pid: Number(child.pid),
    output: () => output,
    log: () => log,
    prints,
    kill: () => end('SIGKILL').then(() => {}),
    stop: () => end('SIGTERM'),
  };
}

/** A server that may not be listening yet. */
export interface Launch {
  /** Rejects, with what the server said, if it exits first. */
  running: Promise<RunningServer>;
  kill(): Promise<void>;
}

export function launchServer(options: ServerOptions = {}): Launch {
  const { data = temporaryFolder(), port = 0, demo = true, opcua = false } = options;
  const env = {
    PHASELINE_OPCUA__ENABLED: String(opcua),
    PHASELINE_OPCUA_PORT: '0',
    PHASELINE_DEMO_HISTORY: 'false',
    ...options.env,
  };
  const args = ['serve', '--data', data, '--port', String(port), ...(demo ? ['--demo'] : [])];
  const { pid, log, prints, kill, stop } = launch(args, env, options.logFile, options.cli);
  const ready = async (): Promise<RunningServer> => {
    const [, url = '', bound] = await prints(/(https?:\/\/\S+:(\d+))\n/);
    const [, opcuaUrl] = opcua ? await prints(/(opc\.tcp:\/\/\S+)\n/) : [];
    const restart = (): Promise<RunningServer> =>
      kill().then(() => startServer({ ...options, data, port: Number(bound) }));
    return { url, port: Number(bound), opcuaUrl, data, pid, log, kill, stop, restart };
  };
  return { running: ready(), kill };
}

/** Of the folder that load-demo.ts has filled. */
export function copyOfDemo(copy = temporaryFolder()): string {
  cpSync(String(process.env.E2E_DEMO_DATA), copy, { recursive: true });
  return copy;
}

async function moveToPostgres(data: string): Promise<void> {
  databases.set(data, await createDatabase());
  const moved = existsSync(join(data, 'phaseline.db')) && (await phaseline(['move', '--data', data]));
  if (moved && moved.code !== 0) throw new Error(moved.stderr);
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const data = options.data ?? (options.demo === false ? temporaryFolder() : copyOfDemo());
  if (process.env.TEST_DATABASE === 'postgres' && !databases.has(data) && !options.env?.PHASELINE_DATABASE_URL)
    await moveToPostgres(data);
  return launchServer({ ...options, data }).running;
}

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a command to its end. */
export function phaseline(
  args: string[],
  options: { env?: Record<string, string>; input?: string } = {},
): Promise<CommandResult> {
  return new Promise((resolve) => {
    const env = environment(args, options.env);
    const child = execFile(process.execPath, [CLI, ...args], { env }, (_error, stdout, stderr) => {
      children.delete(child);
      resolve({ code: child.exitCode, stdout, stderr });
    });
    children.add(child);
    child.stdin?.end(options.input);
  });
}
