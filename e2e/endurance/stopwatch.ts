/** A phase that only dwells, and so shows whether the server tells the truth about the time that it was not scanning. */
import { expect } from '@playwright/test';
import type { Client } from '../support/api-client.ts';
import { everyItem } from './audit.ts';

const UNSCANNED_MS = 200;
const CONTROL_GAP_MS = 2_000;
/** An entry's time and length are rounded to milliseconds, and two clocks are read for them. */
const ROUNDING_MS = 5;

/** The least threshold is below any restart, so every outage must be on the record. */
export const EVERY_OUTAGE_COUNTS = {
  PHASELINE_ENGINE__UNSCANNED_SECONDS: String(UNSCANNED_MS / 1_000),
  PHASELINE_ENGINE__CONTROL_GAP_SECONDS: String(CONTROL_GAP_MS / 1_000),
};

/** On the wall clock, which the test shares with the server. */
export interface Span {
  fromMs: number;
  toMs: number;
}

/** `outages` are times in which the test knows that nothing was scanned. */
export async function expectTimeAccountedFor(admin: Client, id: string, outages: Span[]) {
  // A pause stops the dwell at a time that the journal names.
  expect((await admin.command(id, 'Pause')).status).toBe(200);
  await admin.reaches(id, 'Paused');
  const journal = await everyItem(admin, `/phases/${id}/journal`);
  const lost = journal.flatMap(({ type, at, seconds, gap }) => {
    if (type !== 'unscanned' && type !== 'control-gap') return [];
    const ms = (gap?.seconds ?? seconds) * 1_000;
    return { type, ms, fromMs: Date.parse(at) - ms, toMs: Date.parse(at) };
  });

  const covers = (outage: Span) => (span: Span) =>
    span.fromMs <= outage.fromMs + ROUNDING_MS && span.toMs >= outage.toMs - ROUNDING_MS;
  const owed = outages.filter(({ fromMs, toMs }) => toMs - fromMs > UNSCANNED_MS);
  expect(
    owed.filter((outage) => !lost.some(covers(outage))),
    'outages that are not on the record',
  ).toEqual([]);
  expect(lost.filter(({ type, ms }) => type === 'unscanned' && ms > CONTROL_GAP_MS)).toEqual([]);
  const gaps = lost.filter(({ type }) => type === 'control-gap').length;
  expect(await admin.items(`/control-gaps?phase=${id}`)).toHaveLength(gaps);

  const entered = (state: string): number => Date.parse(journal.find((entry) => entry.state === state).at);
  const [{ elapsedSeconds }] = (await admin.status(id)).sfcStatus.activeSteps;
  const unscannedMs = lost.reduce((sum, { ms }) => sum + ms, 0);
  const unaccountedMs = entered('Paused') - entered('Running') - elapsedSeconds * 1_000 - unscannedMs;
  expect(Math.abs(unaccountedMs), 'time that is neither dwell nor unscanned').toBeLessThan(
    UNSCANNED_MS + ROUNDING_MS * lost.length,
  );
  return {
    outages: owed.length,
    gaps,
    dwellSeconds: elapsedSeconds,
    unscannedSeconds: unscannedMs / 1_000,
    unaccountedMs,
  };
}
