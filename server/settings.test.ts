import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from './settings.ts';
import { temporaryFolder } from './testing/rig.ts';

function configFile(text: string | Buffer): string {
  const file = join(temporaryFolder(), 'phaseline.yaml');
  writeFileSync(file, text);
  return file;
}

test('a flag beats the environment, which beats the file', () => {
  const config = configFile('\uFEFFport: 1\r\nopcuaPort: 1\r\ndata: here\r\nengine:\r\n  unscannedSeconds: 5\r\n');
  const environment = {
    PHASELINE_PORT: '2',
    PHASELINE_OPCUA_PORT: '2',
    PHASELINE_ALLOWED_HOSTS: 'a, b',
    PHASELINE_ACCOUNTS__IDLE_SIGN_OUT: '0',
    PHASELINE_CHROMIUM: 'x',
  };
  expect(loadSettings({ config, port: '3' }, environment)).toMatchObject({
    port: 3,
    opcuaPort: 2,
    data: join(dirname(config), 'here'),
    allowedHosts: ['a', 'b'],
    'accounts.idleSignOut': 0,
    'engine.unscannedSeconds': 5,
    'engine.controlGapSeconds': 60,
  });
});

test.each([
  'port: "81"\rlogLevel: WARN\rtrustedProxy: Loopback\rdemo: "True"\r',
  "# Empty\nport: 81\nlogLevel: warn\ntrustedProxy: [loopback]\ndemo: true\nhost:\ndata: ''\ntls: { cert: , key: }\nengine:\n",
])('a config file as people type it gives the same settings: %j', (text) => {
  const clean = configFile('port: 81\nlogLevel: warn\ntrustedProxy: [loopback]\ndemo: true\n');
  expect(loadSettings({ config: configFile(text) }, {})).toEqual(loadSettings({ config: clean }, {}));
});

test.each(['latin1', 'utf16le'] as const)('a config file in %s is refused, and no other folder used', (encoding) => {
  const config = configFile(Buffer.from('data: données\n', encoding));
  expect(() => loadSettings({ config }, {})).toThrow('it is not UTF-8 text');
});

test.each([
  [{ port: 'http' }, {}, '', '--port must be a port from 0 to 65535, not "http"'],
  [{}, { PHASELINE_PORT: '' }, '', 'PHASELINE_PORT (port) must be a port'],
  [{}, { PHASELINE_ENGINE__UNSCANNED_SECONDS: '0' }, '', '(engine.unscannedSeconds) must be a number of seconds'],
  [{}, { PHASELINE_ENGINE_UNSCANNED_SECONDS: '1' }, '', 'Did you mean PHASELINE_ENGINE__UNSCANNED_SECONDS?'],
  [{}, { PHASELINE_ENGINE__CONTROL_GAP_SECONDS: '1' }, '', 'must not be less than'],
  [{}, {}, 'history: { retentionDays: 0 }', 'must be a number of days above 0, not 0'],
  [{}, {}, 'prot: 1', 'Did you mean port?'],
  [{}, {}, 'engine: { gap: 1 }', 'engine.gap in'],
  [{}, { PHASELINE_JOB_PUBLISHER__LEASE_TTL: '00:00:02' }, '', '(jobPublisher.leaseTtl) must be a duration'],
  [{}, {}, 'jobPublisher: { retainedTtl: 1.9 }', 'at least 2 s, not 1.9'],
  [{}, {}, 'jobPublisher: { retainedTtl: 10 weeks }', 'must be a duration'],
  [{}, {}, 'bindings: { machineryJobs: { url: "amqp://mes:secret@hub" } }', 'nats://, not "amqp://…@hub"'],
  [{}, {}, 'bindings: { machineryJobs: { prefix: "jobs/#" } }', 'must be topic levels'],
  [{}, { PHASELINE_ROLES: 'processor,printer' }, '', '(roles) must be all, or any of'],
  [{}, {}, 'tls: { cert: cert.pem }', 'tls.cert and tls.key must be given together'],
  [{}, { PHASELINE_TRUSTED_PROXY: 'true' }, '', "(trustedProxy) must be a list of the proxies' addresses"],
  [{}, {}, 'trustedProxy: 0.0.0.0/0', "must be a list of the proxies' addresses"],
  [{}, {}, 'accounts: { idleSignOut: 15 }', 'must be 0 for never, or a duration such as 15m'],
  [{}, {}, 'port: [', 'Cannot read the config file'],
])('a wrong setting is named in one line: %j %j %j', (flags, environment, file, message) => {
  const load = () => loadSettings({ ...flags, config: configFile(file) }, environment);
  expect(load).toThrow(message);
  expect(load).toThrow(/^.+$/);
});

test.each([
  ['00:00:15', 15_000],
  ['48:00:00', 172_800_000],
  ['2.00:00:00.5', 172_800_500],
  ['15s', 15_000],
  ['10m', 600_000],
  [4.5, 4_500],
])('the duration %j is %i ms', (given, ms) => {
  const config = configFile(`jobPublisher:\n  leaseTtl: ${given}`);
  expect(loadSettings({ config }, {})['jobPublisher.leaseTtl']).toBe(ms);
});
