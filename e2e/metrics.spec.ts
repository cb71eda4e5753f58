import { expect } from '@playwright/test';
import { RECIPES_YAML, test, type Client } from './support/api-client.ts';
import { scrape } from './support/metrics.ts';

const FAULTY = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: faulty }
spec:
  parameters: [{ name: divisor, type: INT, default: 0 }]
  actionChart: { initialStep: divide, steps: [{ name: divide, actionST: 'share := 1 / divisor;' }] }
`;

/** The series of runs and alarms that are not 0. */
async function counted(client: Client) {
  const series = Object.entries(await scrape(client));
  return Object.fromEntries(series.filter(([name, value]) => /^phaseline_(runs|alarms)\{/.test(name) && value !== 0));
}

test('/metrics follows the runs and alarms, and times the scans and commits', async ({ plant }) => {
  const { operator, author, server } = plant;
  expect((await author.post('/documents', `${RECIPES_YAML}---${FAULTY}`)).status).toBe(201);
  const before = await scrape(operator);
  expect(before).toMatchObject({ phaseline_ready: 1, phaseline_store_failures_total: 0 });
  expect(before).not.toHaveProperty('phaseline_publisher_lag_changes');
  expect(await counted(operator)).toEqual({});

  const batch = await operator.startBatch('fill-and-weigh', 'tank', 'lot-1', { seconds: 300 });
  const phase = await operator.start('faulty', 'bench');
  await operator.reaches(phase, 'Held');
  const runs = { 'phaseline_runs{kind="batch",state="Running"}': 1, 'phaseline_runs{kind="phase",state="Held"}': 1 };
  const alarmed = (state: string) => ({ ...runs, [`phaseline_alarms{priority="medium",state="${state}"}`]: 1 });
  expect(await counted(operator)).toEqual(alarmed('unacknowledged'));
  const [{ id }] = await operator.items('/alarms?open=true');
  await operator.post(`/alarms/${id}/acknowledge`);
  expect(await counted(operator)).toEqual(alarmed('acknowledged'));
  await operator.post(`/alarms/${id}/shelve`, { seconds: 600, reason: 'Known' });
  expect(await counted(operator)).toEqual(alarmed('shelved'));

  // No scan can come while the process is stopped, so the next one is late by at least this, on any machine.
  process.kill(server.pid, 'SIGSTOP');
  const stoppedMs = Date.now();
  await expect.poll(() => Date.now() - stoppedMs, { intervals: [100] }).toBeGreaterThan(600);
  process.kill(server.pid, 'SIGCONT');
  const late = (metrics: Record<string, number>): number =>
    Number(metrics.phaseline_scan_lateness_seconds_count) -
    Number(metrics['phaseline_scan_lateness_seconds_bucket{le="0.25"}']);
  await expect.poll(async () => late(await scrape(operator))).toBeGreaterThan(late(before));

  await operator.command(phase, 'Abort');
  await operator.post(`/batches/${batch}/commands`, { command: 'Abort' });
  await expect.poll(() => counted(operator), { intervals: [100] }).toEqual({});
  const after = await scrape(operator);
  expect(after.phaseline_commit_seconds_count).toBeGreaterThanOrEqual(
    Number(before.phaseline_commit_seconds_count) + 6,
  );
  expect(after.phaseline_commit_seconds_sum).toBeGreaterThan(Number(before.phaseline_commit_seconds_sum));
});
