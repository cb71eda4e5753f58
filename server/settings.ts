/** Every setting, from the command line, else the environment, else the config file, else its default. */
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { cleanText } from '../engine/documents/load.ts';
import { nearest } from '../engine/documents/nearest.ts';
import { LIMITS, TIMING } from '../engine/limits.ts';
import { DEFAULT_ACCOUNT_POLICY } from './accounts/authenticator.ts';
import { durationMs } from './duration.ts';
import { messageOf } from './failure.ts';
import { NODE_ROLES } from './store/node-schema.ts';

export const DEFAULT_RETENTION_DAYS = 30;

const text = z.string().trim().min(1);
const number = z.union([z.number(), text.transform(Number)]).pipe(z.number());
const port = number.pipe(z.int().min(0).max(65_535)).describe('a port from 0 to 65535');
const names = z.union([z.array(text), z.string().transform((list) => list.split(/[\s,]+/).filter(Boolean))]);
/** Under two scans, every scan that came a little late would count as unscanned time. */
const LEAST_SECONDS = (2 * TIMING.scanMs) / 1_000;
const seconds = number.pipe(z.number().min(LEAST_SECONDS)).describe(`a number of seconds, at least ${LEAST_SECONDS}`);
/** A bare 15 is seconds, though minutes were surely meant, and would sign people out as they read. */
const LEAST_IDLE_SECONDS = 60;
const keyword = z.string().trim().toLowerCase();
const flag = z.union([z.boolean(), keyword.pipe(z.stringbool())]).describe('true or false');
const count = (least: number) => number.pipe(z.int().min(least)).describe(`a whole number, at least ${least}`);

/** Gives milliseconds. */
const duration = (leastSeconds: number) =>
  z
    .union([z.number().transform(String), text])
    .transform(durationMs)
    .pipe(
      z
        .number()
        .min(leastSeconds * 1_000)
        .max(LIMITS.durationSeconds * 1_000),
    )
    .describe(`a duration such as 00:00:15 or 15s, at least ${leastSeconds} s`);

const roles = names
  .transform((list) => list.flatMap((role) => (role.toLowerCase() === 'all' ? NODE_ROLES : role.toLowerCase())))
  .pipe(z.array(z.enum(NODE_ROLES)).min(1))
  .describe('all, or any of engine, processor and publisher');

/** An environment has no way to unset a name but to leave it empty. */
const orEmpty = (schema: z.ZodType<string, string>) =>
  z
    .string()
    .trim()
    .pipe(z.union([z.literal(''), schema]));
const LEVELS = /^[\w-]+([./][\w-]+)*$/;
const topicLevels = z
  .string()
  .transform((levels) => levels.trim().replace(/[./]$/, ''))
  .pipe(z.string().regex(LEVELS));

const proxies = names
  .pipe(z.array(z.union([keyword.pipe(z.literal('loopback')), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])))
  .refine((list) => !list.some((subnet) => subnet.endsWith('/0')))
  .describe("a list of the proxies' addresses or subnets, or loopback");

const SETTINGS = z.object({
  data: text.default('phaseline-data').describe('a folder'),
  host: text.default('127.0.0.1').describe('an address or a host name'),
  port: port.default(4080),
  opcuaPort: port.default(4840),
  demo: flag.default(false),
  demoHistory: flag.default(true),
  allowedHosts: names.default([]).describe('a list of host names'),
  publicUrl: z
    .url({ protocol: /^https?$/ })
    .transform((url) => url.replace(/\/+$/, ''))
    .optional()
    .describe('an address that starts with http:// or https://'),
  'tls.cert': text.optional().describe('a PEM file'),
  'tls.key': text.optional().describe('a PEM file'),
  trustedProxy: proxies.default([]),
  'accounts.lockAfter': count(0).default(DEFAULT_ACCOUNT_POLICY.lockAfter),
  'accounts.lockFor': duration(1).default(DEFAULT_ACCOUNT_POLICY.lockForMs),
  'accounts.idleSignOut': duration(0)
    .refine((ms) => ms === 0 || ms >= LEAST_IDLE_SECONDS * 1_000)
    .default(DEFAULT_ACCOUNT_POLICY.idleMs)
    .describe(`0 for never, or a duration such as 15m, at least ${LEAST_IDLE_SECONDS} s`),
  logLevel: keyword
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent']))
    .default('info')
    .describe('debug, info, warn, error or silent'),
  'engine.unscannedSeconds': seconds.default(TIMING.unscannedMs / 1_000),
  'engine.controlGapSeconds': seconds.default(TIMING.controlGapMs / 1_000),
  'history.retentionDays': number
    .pipe(z.number().positive())
    .default(DEFAULT_RETENTION_DAYS)
    .describe('a number of days above 0'),
  databaseUrl: orEmpty(z.url({ protocol: /^postgres(ql)?$/ }))
    .default('')
    .describe('an address that starts with postgres:// or postgresql://'),
  valkeyUrl: orEmpty(z.url({ protocol: /^(valkey|redis)s?$/, hostname: /./ }))
    .default('')
    .describe('an address that starts with valkey://, valkeys://, redis:// or rediss://'),
  roles: roles.default([...NODE_ROLES]),
  'opcua.enabled': flag.default(true),
  'opcua.host': text.optional().describe('an address or a host name'),
  'bindings.machineryJobs.url': orEmpty(z.url({ protocol: /^(mqtts?|nats)$/, hostname: /./ }))
    .default('')
    .describe('an address that starts with mqtt://, mqtts:// or nats://'),
  'bindings.machineryJobs.prefix': topicLevels
    .default('phaseline/jobs')
    .describe('topic levels of letters, digits, _ and -'),
  'bindings.machineryJobs.discriminator': orEmpty(topicLevels)
    .default('')
    .describe('a topic level of letters, digits, _ and -'),
  'bindings.machineryJobs.clientId': text.optional().describe('a name'),
  'jobAcceptance.checkEquipmentId': flag.default(true),
  'jobAcceptance.checkMaterialClassId': flag.default(true),
  'jobAcceptance.checkMaterialDefinitionId': flag.default(true),
  'jobAcceptance.checkPersonnelId': flag.default(true),
  'jobAcceptance.checkPhysicalAssetId': flag.default(true),
  'jobAcceptance.checkWorkMaster': flag.default(true),
  'jobAcceptance.checkMaxDownloadableJobOrders': flag.default(true),
  'jobAcceptance.maxDownloadableJobOrders': count(0).default(0),
  'jobPublisher.retainedTtl': duration(2).default(48 * 3_600_000),
  'jobPublisher.readCount': count(1).default(50),
  'jobPublisher.leaseTtl': duration(3).default(15_000),
});

export type SettingName = keyof z.infer<typeof SETTINGS>;
/** Durations are in milliseconds, unless the name has a unit. Without a broker, its `url` is empty. */
export interface Settings extends z.infer<typeof SETTINGS> {
  /** The port was chosen by someone, and is not just the default. */
  opcuaPortGiven: boolean;
}
export type Flags = Partial<Record<SettingName, unknown>> & { config?: string };

export const SETTING_NAMES = SETTINGS.keyof().options;
/** In a config file, these are relative to the file. */
const PATHS: readonly SettingName[] = ['data', 'tls.cert', 'tls.key'];
const PREFIX = 'PHASELINE_';
const CONFIG_VARIABLE = `${PREFIX}CONFIG`;

interface Given {
  value: unknown;
  /** Where it was given, as a message names it. */
  source: string;
}

function words(name: string, separator: string): string {
  return name.replace(/[A-Z]/g, (capital) => `${separator}${capital.toLowerCase()}`);
}

export function environmentName(name: SettingName): string {
  return `${PREFIX}${words(name, '_').replaceAll('.', '__').toUpperCase()}`;
}

function unknownSetting(source: string, meant: string | undefined): Error {
  return new Error(`${source} is not a setting${meant ? `. Did you mean ${meant}?` : ''}`);
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function readConfig(file: string): Record<string, unknown> {
  try {
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as UTF-8');
    const content: unknown = parse(cleanText(bytes.toString()), { logLevel: 'error' }) ?? {};
    if (isMap(content)) return content;
    throw new Error('it must be a map of settings');
  } catch (error) {
    throw new Error(`Cannot read the config file ${file}: ${messageOf(error).split(/:?\n/)[0]}`);
  }
}

function* fromFile(file: string, map: Record<string, unknown>, prefix = ''): Generator<[SettingName, Given]> {
  for (const [key, value] of Object.entries(map)) {
    const path = `${prefix}${key}`;
    const source = `${path} in ${file}`;
    const name = SETTING_NAMES.find((known) => known === path);
    const isSection = SETTING_NAMES.some((known) => known.startsWith(`${path}.`));
    // An empty value is the same as leaving the setting out.
    if (name && (value === null || value === '')) continue;
    if (name && PATHS.includes(name) && typeof value === 'string')
      yield [name, { value: resolve(dirname(file), value), source }];
    else if (name) yield [name, { value, source }];
    else if (isMap(value) && (isSection || prefix === '')) yield* fromFile(file, value, `${path}.`);
    else if (!(isSection && value === null)) throw unknownSetting(source, nearest(path, SETTING_NAMES));
  }
}

/** Other programs share the prefix, so only a name that looks meant for this one is an error. */
function* fromEnvironment(environment: NodeJS.ProcessEnv): Generator<[SettingName, Given]> {
  const known = new Map(SETTING_NAMES.map((name) => [environmentName(name), name]));
  const bare = [...known.keys()].map((variable) => variable.slice(PREFIX.length));
  for (const [source, value] of Object.entries(environment)) {
    if (!source.startsWith(PREFIX) || source === CONFIG_VARIABLE) continue;
    const name = known.get(source);
    const meant = nearest(source.slice(PREFIX.length), bare);
    if (name) yield [name, { value, source }];
    else if (meant || source.includes('__')) throw unknownSetting(source, meant && `${PREFIX}${meant}`);
  }
}

function* fromFlags(flags: Flags): Generator<[SettingName, Given]> {
  for (const name of SETTING_NAMES) {
    if (flags[name] !== undefined) yield [name, { value: flags[name], source: `--${words(name, '-')}` }];
  }
}

function withoutCredentials(value: string): string {
  return value.replace(/^("?\w+:\/\/|"?).*@/, '$1…@').replace(/(?<=password=).*/i, '…');
}

/** Throws one line that names the setting that is wrong. */
export function loadSettings(flags: Flags, environment: NodeJS.ProcessEnv): Settings {
  const file = flags.config ?? environment[CONFIG_VARIABLE];
  const given = new Map([
    ...(file ? fromFile(file, readConfig(file)) : []),
    ...fromEnvironment(environment),
    ...fromFlags(flags),
  ]);
  for (const [name, { value, source }] of given) {
    const schema = SETTINGS.shape[name];
    if (schema.safeParse(value).success) continue;
    const expected = schema.description ?? schema.unwrap().description;
    const named = source.startsWith(PREFIX) ? `${source} (${name})` : source;
    throw new Error(`${named} must be ${expected}, not ${withoutCredentials(JSON.stringify(value))}`);
  }
  const settings = SETTINGS.parse(Object.fromEntries([...given].map(([name, { value }]) => [name, value])));
  if (settings['engine.controlGapSeconds'] < settings['engine.unscannedSeconds']) {
    throw new Error('engine.controlGapSeconds must not be less than engine.unscannedSeconds');
  }
  if ((settings['tls.cert'] === undefined) !== (settings['tls.key'] === undefined)) {
    throw new Error('tls.cert and tls.key must be given together');
  }
  if (settings.valkeyUrl && !settings.databaseUrl) {
    throw new Error('valkeyUrl is for a cluster, which needs databaseUrl too');
  }
  return { ...settings, opcuaPortGiven: given.has('opcuaPort') };
}
