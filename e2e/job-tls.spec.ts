/** A broker as a plant has it: behind TLS from a private authority, and with a password. */
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { freePort, startBroker } from './support/brokers.ts';
import { brokerClient, commandType, untilServed, wireCall } from './support/job-clients.ts';
import { openJobPlant, soakOrder } from './support/job-plant.ts';
import { temporaryFolder } from './support/scratch.ts';

const SCOPE = 'works.vats';
const PASSWORD = 'p@ss:wörd/%';
const SELF_SIGNED = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -addext subjectAltName=IP:127.0.0.1';

test('mqtts:// takes only a certificate that it trusts, and signs in with the password in the address', async () => {
  const folder = temporaryFolder();
  const file = (name: string): string => join(folder, name);
  for (const name of ['served', 'trusted']) {
    const made = ['-subj', `/CN=${name}`, '-out', file(`${name}.pem`), '-keyout', file(`${name}.key`)];
    execFileSync('openssl', [...SELF_SIGNED.split(' '), ...made], { stdio: 'pipe' });
  }
  execFileSync('mosquitto_passwd', ['-c', '-b', file('passwords'), 'plant', PASSWORD]);
  const port = await freePort();
  // The MES stays on the plain listener. Mosquitto checks a password wherever one is given.
  const broker = await startBroker('mqtt', {
    config: [
      `password_file ${file('passwords')}`,
      `listener ${port} 127.0.0.1`,
      `certfile ${file('served.pem')}`,
      `keyfile ${file('served.key')}`,
    ],
  });
  const url = `mqtts://plant:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`;
  const env = { PHASELINE_BINDINGS__MACHINERY_JOBS__URL: url, NODE_EXTRA_CA_CERTS: file('trusted.pem') };
  const { server, author } = await openJobPlant([SCOPE], { env });
  const status = async (): Promise<string> => JSON.stringify((await author.get('/jobs/publisher')).body);
  await expect.poll(status).toMatch(/self.signed certificate/);
  expect(await status()).not.toContain('p%40ss');

  await broker.stop();
  for (const ending of ['pem', 'key']) copyFileSync(file(`trusted.${ending}`), file(`served.${ending}`));
  await broker.start();
  await untilServed(broker);
  const mes = await brokerClient(broker, SCOPE);
  const reply = await mes.request(wireCall(commandType('Store'), { JobOrder: soakOrder('A') }, { subject: SCOPE }));
  expect(reply.data).toEqual({ ReturnStatus: '1' });
  const topics = async (): Promise<string[]> => [...(await broker.retained()).keys()];
  await expect.poll(topics).toContain('phaseline/jobs/works/vats/data/order/A');

  await mes.close();
  expect(await server.stop()).toBe(0);
  await broker.stop();
});
