import { expect, test } from '@playwright/test';
import { startBroker } from './support/brokers.ts';
import { httpClient } from './support/job-clients.ts';
import { openJobPlant, soakOrder } from './support/job-plant.ts';
import { scrape } from './support/metrics.ts';

test("the publisher's lag grows while the broker is away, and is gone when it is back", async () => {
  const broker = await startBroker('mqtt');
  const { server, token, author } = await openJobPlant(['vats'], { env: broker.env });
  const lag = async () => {
    const { phaseline_publisher_lag_changes: changes, phaseline_publisher_lag_seconds: seconds } = await scrape(author);
    return { changes, seconds: Number(seconds) };
  };
  const caughtUp = () => expect.poll(lag, { intervals: [100] }).toEqual({ changes: 0, seconds: 0 });
  await caughtUp();

  await broker.stop();
  const mes = httpClient(server, token, 'vats');
  await mes.send('Store', soakOrder('first'));
  const storedMs = Date.now();
  await mes.send('Store', soakOrder('second'));
  const leastSeconds = (Date.now() - storedMs) / 1_000;
  const behind = await lag();
  expect(behind.changes).toBe(2);
  expect(behind.seconds).toBeGreaterThanOrEqual(leastSeconds);

  await broker.start();
  await caughtUp();
  await Promise.all([server.kill(), broker.stop()]);
});
