#!/usr/bin/env node
/** Each command is imported when it is asked for, so that `validate` and `test` load nothing of the server. */
import { createRequire } from 'node:module';
import { Command } from 'commander';
import type { Flags } from '../settings.ts';
import type { ApplyFlags } from './apply.ts';
import type { EdgeFlags } from './edge.ts';
import type { ExportFlags } from './export.ts';
import type { ImportFlags } from './import.ts';
import type { PlantFlags } from './plant.ts';

const { version, description } = createRequire(import.meta.url)('phaseline/package.json') as Record<
  'version' | 'description',
  string
>;
const program = new Command('phaseline').description(description).version(version);

async function exitWith(command: Promise<number>): Promise<void> {
  process.exitCode = await command;
}

function onDataFolder(command: Command): Command {
  return command
    .option('--data <dir>', 'the data folder (default: ./phaseline-data)')
    .option('--config <file>', 'a YAML or JSON file of settings');
}

function onSite(command: Command): Command {
  return onDataFolder(command).option('--database-url <url>', "the cluster's PostgreSQL database");
}

const administer = (): Promise<typeof import('./administer.ts')> => import('./administer.ts');
const certificates = (): Promise<typeof import('./certificates.ts')> => import('./certificates.ts');

onSite(program.command('serve'))
  .description('run the server')
  .option('--demo', 'load the example plant and the demo accounts')
  .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
  .option('--port <port>', 'the HTTP port; 0 takes a free one (default: 4080)')
  .option('--opcua-port <port>', 'the OPC UA port; 0 takes a free one (default: 4840)')
  .action(async (flags: Flags) => exitWith((await import('./serve.ts')).serve(flags)));

program
  .command('init')
  .description('make a starter folder with a phase, a unit and a scenario')
  .argument('<dir>', 'a new or existing folder; no file in it is overwritten')
  .action(async (folder: string) => (await import('./init.ts')).init(folder));

program
  .command('validate')
  .description('check documents')
  .argument('<path...>', 'files and folders')
  .option('--strict', 'fail on warnings too')
  .option('--json', 'print JSON')
  .action(async (paths: string[], options: { strict?: boolean; json?: boolean }) =>
    exitWith((await import('./validate.ts')).validate(paths, options)),
  );

program
  .command('test')
  .description('run scenarios')
  .argument('<path...>', 'files and folders')
  .option('--json', 'print JSON')
  .action(async (paths: string[], options: { json?: boolean }) =>
    exitWith((await import('./test.ts')).test(paths, options)),
  );

program
  .command('import')
  .description('make a phase draft of each SFC in a PLCopen XML file')
  .argument('<file>', 'a PLCopen TC6 XML file')
  .option('--out <dir>', 'write NAME.yaml here, overwriting nothing (default: print the drafts)')
  .option('--json', 'print the report as JSON, and not the drafts')
  .action(async (file: string, flags: ImportFlags) => (await import('./import.ts')).importFile(file, flags));

program
  .command('export')
  .description('write phases as PLCopen XML, or charts as SVG')
  .argument('<path...>', 'files and folders')
  .option('--format <format>', 'xml or svg (default: the ending of --out, or xml)')
  .option('--name <name>', 'only the document with this name')
  .option('--out <path>', 'a folder, or one .xml or .svg file; nothing is overwritten (default: print it)')
  .action(async (paths: string[], flags: ExportFlags) => (await import('./export.ts')).exportFiles(paths, flags));

function toServer(command: Command): Command {
  return command
    .option('--server <url>', 'the address of the server')
    .option('--token-file <file>', 'a file that holds the bearer token (default: the variable PHASELINE_TOKEN)');
}

toServer(program.command('apply'))
  .description('send documents to a server; those that differ from their latest version become new versions')
  .argument('<path...>', 'files and folders')
  .action(async (paths: string[], flags: ApplyFlags) => exitWith((await import('./apply.ts')).apply(paths, flags)));

program
  .command('schema')
  .description('print the JSON Schema of documents, for an editor')
  .argument('[kind]', 'one kind of document (default: all)')
  .action(async (kind?: string) => void process.stdout.write((await import('./schema.ts')).schemaText(kind)));

program
  .command('plant')
  .description('serve simulated units over OPC UA, to stand in for real equipment')
  .argument('[path...]', 'files and folders (default: the examples)')
  .option('--host <host>', 'the address to listen on', '127.0.0.1')
  .option('--port <port>', 'the OPC UA port; 0 takes a free one', '4841')
  .option('--data <dir>', 'keep the tags and the certificate here across a restart')
  .option('--speed <factor>', 'how many times faster than the clock the models run', '1')
  .option('--user <name>', 'let in only this user, with the secret "plant" as the password')
  .option('--write-units <file>', 'write the Units as real equipment that is connected to this plant')
  .option('--edge <name>', 'put those Units behind this edge runtime')
  .action(async (paths: string[], flags: PlantFlags) => exitWith((await import('./plant.ts')).plant(paths, flags)));

program
  .command('edge')
  .description('run the unit runtime beside the equipment')
  .option('--server <url...>', 'the address of the server, or of any nodes of a cluster; it may be repeated')
  .option('--token-file <file>', 'a file that holds the bearer token (default: the variable PHASELINE_TOKEN)')
  .option('--data <dir>', 'its own data folder (default: ./phaseline-edge)')
  .option('--log', 'print what it has done by itself, and exit')
  .action(async (flags: EdgeFlags) => exitWith((await import('./edge.ts')).edge(flags)));

const token = program.command('token').description('manage bearer tokens');
onSite(token.command('create <name>'))
  .description('print a new token')
  .requiredOption('--role <role>', 'viewer, author, operator, supervisor, admin or system')
  .action(async (name: string, flags: Flags & { role: string }) =>
    exitWith((await administer()).tokenCreate(name, flags)),
  );
onSite(token.command('list'))
  .description('list the tokens, without their secrets')
  .action(async (flags: Flags) => exitWith((await administer()).tokenList(flags)));
onSite(token.command('revoke <name>'))
  .description('revoke every token with this name')
  .action(async (name: string, flags: Flags) => exitWith((await administer()).tokenRevoke(name, flags)));

const user = program.command('user').description('manage accounts');
onSite(user.command('add <name>'))
  .description('add an account; the password is read from standard input')
  .requiredOption('--role <role>', 'viewer, author, operator, supervisor or admin')
  .option('--full-name <text>', 'the name that signatures carry')
  .action(async (name: string, flags: Flags & { role: string }) => exitWith((await administer()).userAdd(name, flags)));
onSite(user.command('list'))
  .description('list the accounts')
  .action(async (flags: Flags) => exitWith((await administer()).userList(flags)));
onSite(user.command('change <name>'))
  .description('change an account; a new role ends its sessions')
  .option('--role <role>', 'viewer, author, operator, supervisor or admin')
  .option('--full-name <text>', 'the name that signatures carry from now on')
  .option('--display', 'a control-room display, which stays signed in')
  .option('--no-display', 'an ordinary account')
  .action(async (name: string, flags: Flags) => exitWith((await administer()).userChange(name, flags)));
onSite(user.command('password <name>'))
  .description('set a password, read from standard input, and end the sessions')
  .action(async (name: string, flags: Flags) => exitWith((await administer()).userPassword(name, flags)));
for (const [verb, disabled, summary] of [
  ['disable', true, 'end the sessions of an account, and refuse it from now on'],
  ['enable', false, 'let a disabled account in again'],
] as const) {
  onSite(user.command(`${verb} <name>`))
    .description(summary)
    .action(async (name: string, flags: Flags) =>
      exitWith((await administer()).userChange(name, { ...flags, disabled })),
    );
}
onSite(user.command('unlock <name>'))
  .description('lift the lock that wrong passwords caused')
  .action(async (name: string, flags: Flags) => exitWith((await administer()).userUnlock(name, flags)));
onSite(user.command('remove <name>'))
  .description('remove an account and end its sessions')
  .action(async (name: string, flags: Flags) => exitWith((await administer()).userRemove(name, flags)));

const opcua = program.command('opcua').description('manage the certificates of OPC UA clients and servers');
onDataFolder(opcua.command('list'))
  .description('list the trusted certificates, and those that were turned away')
  .action(async (flags: Flags) => exitWith((await certificates()).list(flags)));
onDataFolder(opcua.command('trust <certificate>'))
  .description('trust a client or a server; give a thumbprint from the list, or a PEM or DER file')
  .action(async (which: string, flags: Flags) => exitWith((await certificates()).mark(which, 'trusted', flags)));
onDataFolder(opcua.command('reject <certificate>'))
  .description('refuse new connections with this certificate')
  .action(async (which: string, flags: Flags) => exitWith((await certificates()).mark(which, 'rejected', flags)));

onSite(program.command('verify'))
  .description('check the hash chains, and the signatures in them')
  .option('--anchor <hash>', 'a head that an earlier verify printed')
  .action(async (flags: Flags) => exitWith((await import('./verify.ts')).verify(flags)));
onSite(program.command('backup <file>'))
  .description('copy all the data into one new file; a server may be running')
  .action(async (file: string, flags: Flags) => exitWith((await import('./backup.ts')).backup(file, flags)));
onSite(program.command('restore <file>'))
  .description('fill an empty data folder or database from a backup, and verify it')
  .action(async (file: string, flags: Flags) => exitWith((await import('./backup.ts')).restore(file, flags)));
onSite(program.command('move'))
  .description('move a stopped site from its data folder into an empty PostgreSQL database, and verify it')
  .action(async (flags: Flags) => exitWith((await import('./move.ts')).move(flags)));

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`phaseline: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
