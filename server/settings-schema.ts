/** Every setting: the values that it takes, and its default. */
import { z } from 'zod';
import { LIMITS, TIMING } from '../engine/limits.ts';
import { DEFAULT_ACCOUNT_POLICY } from './accounts/authenticator.ts';
import { durationMs } from './duration.ts';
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

export const SETTINGS = z.object({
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
