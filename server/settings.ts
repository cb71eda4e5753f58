/** Every setting, from the command line, else the environment, else the config file, else its default. */
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import type { z } from 'zod';
import { cleanText } from '../engine/documents/load.ts';
import { nearest } from '../engine/documents/nearest.ts';
import { isRecord } from '../engine/edit/edit.ts';
import { messageOf } from './failure.ts';
import { SETTINGS } from './settings-schema.ts';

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

function readConfig(file: string): Record<string, unknown> {
  try {
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as UTF-8');
    const content: unknown = parse(cleanText(bytes.toString()), { logLevel: 'error' }) ?? {};
    if (isRecord(content)) return content;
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
    else if (isRecord(value) && (isSection || prefix === '')) yield* fromFile(file, value, `${path}.`);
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
