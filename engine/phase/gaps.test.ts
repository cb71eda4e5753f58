import { describe, expect, it } from 'vitest';
import { advance, phaseStatus } from './index.ts';
import { expectScript, hostOf } from './testing/drive.ts';

const dwell = (verdict, more = '') => `
timeoutSeconds: 7200
actionChart: { initialStep: a, steps: [{ name: a, onControlGap: ${verdict}, actionST: "WAIT(T#20m);" }] }
${more}`;
const slow = (name) => `${name}: { initialStep: s, steps: [{ name: s, actionST: "MESSAGE('${name}'); WAIT(10);" }] }`;

/** A started run, with both clocks in the test's hands. */
function started(verdict) {
  const { plan, run, plant } = hostOf(dwell(verdict));
  const start = run.scannedAt;
  const instant = (wallS, monotonicS) => ({ wallMs: start.wallMs + wallS * 1_000, monotonicMs: monotonicS * 1_000 });
  const at = (wallS, monotonicS, input: object = { kind: 'scan' }) =>
    advance(plan, run, input, { ...instant(wallS, monotonicS), tags: plant });
  at(0, 0, { kind: 'command', command: 'Start', actor: 'operator' });
  const status = () => phaseStatus(plan, run, plant);
  return { at, instant, status, elapsed: () => status().sfcStatus.activeSteps[0]!.elapsedSeconds };
}

describe('the two clocks', () => {
  it('dwell follows the monotonic one, and a quiet scan changes nothing', () => {
    const { at, elapsed } = started('Hold');
    expect(at(-3600, 1).changed).toBe(false);
    expect(elapsed()).toBe(1);
  });

  it.each([
    ['a frozen process', 90, 90],
    ['a suspended machine', 90, 0.1],
    ['a freeze while the wall clock is set back', -10, 90],
  ])('%s is a gap', (_, wallS, monotonicS) => {
    const { at, status, elapsed } = started('Hold');
    at(wallS, monotonicS);
    expect(status()).toMatchObject({ state: 'Held', controlGap: { seconds: 90, verdict: 'Hold', steps: ['a'] } });
    expect(elapsed()).toBe(0);
  });

  it('two seconds still count as scanned, and sixty are still no gap', () => {
    const { at, status, elapsed } = started('Fail');
    at(2, 2);
    expect(at(62, 62).journal).toMatchObject([{ type: 'unscanned', seconds: 60 }]);
    expect([elapsed(), status().state, status().controlGap]).toEqual([2, 'Running', null]);
  });

  it('a clock that went backward across a restart holds even a counted step', () => {
    const { at, instant, status, elapsed } = started('Count');
    at(5, 0, { kind: 'recover', scannedUntil: instant(30, 30) });
    expect(status()).toMatchObject({ state: 'Held', controlGap: { seconds: null, verdict: 'Hold' } });
    expect(elapsed()).toBe(30);
  });
});

it('a Restart after a gap is signed', () => {
  const { at } = started('Hold');
  const restart = { kind: 'command', command: 'Restart', actor: 'operator' };
  at(90, 90);
  expect(at(91, 91, restart).verdict).toMatchObject({ ok: false, code: 'signature-required' });
  expect(at(92, 92, { ...restart, signature: { user: 'operator' } }).verdict.ok).toBe(true);
});

it('a counted step has its WAIT shortened, by a short outage too', () => {
  expectScript(
    dwell('Count'),
    '[command: Start, outage: 30s, outage: 19m, advance: 29s, expect: { state: Running }, advance: 1s, expect: { state: Complete }]',
  );
});

it('each gap is recorded and alarmed', () => {
  const journal = expectScript(dwell('Extend'), '[command: Start, outage: 5m, outage: 5m]');
  expect(journal.map(({ type }) => type).slice(-4)).toEqual(['control-gap', 'alarm', 'control-gap', 'alarm']);
});

it('there is no gap while Paused', () => {
  expectScript(
    dwell('Fail'),
    '[command: Start, command: Pause, outage: 1h, command: Resume, expect: { state: Running, controlGap: null }]',
  );
});

describe('a gap in a transitional state', () => {
  it('lets the holding chart carry on from its own position', () => {
    const script = `[command: Start, command: Hold, advance: 4s, outage: 5m, advance: 5s, expect: { state: Holding, alarms: [control-gap] },
      advance: 1s, expect: { state: Held, messages: [holdingChart] }]`;
    expectScript(dwell('Extend', slow('holdingChart')), script);
  });

  it('sends Restarting back to Holding', () => {
    const script =
      '[command: Start, command: Hold, command: Restart, outage: 5m, expect: { state: Held, alarms: [control-gap] }]';
    expectScript(dwell('Extend', slow('restartingChart')), script);
  });

  it('aborts from Holding in a Fail step, but lets a Stop finish', () => {
    expectScript(
      dwell('Fail', slow('holdingChart')),
      '[command: Start, command: Hold, outage: 5m, expect: { state: Aborted }]',
    );
    const script =
      '[command: Start, command: Stop, outage: 5m, advance: 10s, expect: { state: Stopped, alarms: [control-gap] }]';
    expectScript(dwell('Fail', slow('stoppingChart')), script);
  });
});
