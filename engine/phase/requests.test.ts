import { describe, expect, it } from 'vitest';
import { bindParameters } from './index.ts';
import { hostOf } from './testing/drive.ts';

describe('a prompt that needs verifying', () => {
  function asked() {
    const host = hostOf(`
outputs: [{ name: mass, type: REAL }]
actionChart: { initialStep: a, steps: [{ name: a, verifyPrompts: true, actionST: "mass := PROMPT_VALUE('Mass?', 0, 9, 'kg');" }] }`);
    host.send({ kind: 'command', command: 'Start', actor: 'operator' });
    const sign = (kind, user, more = {}) => host.send({ kind, prompt: 1, actor: user, signature: { user }, ...more });
    return { host, sign };
  }

  it('waits for a second, different person', () => {
    const { host, sign } = asked();
    expect(sign('countersign', 'second').ok).toBe(false);
    expect(sign('answer', 'first', { value: 4 }).ok).toBe(true);
    expect(sign('countersign', 'first').ok).toBe(false);
    expect(sign('answer', 'second', { value: 5 })).toMatchObject({ code: 'not-open' });
    expect(host.status).toMatchObject({ outputs: {}, prompts: [{ answered: { value: 4, user: 'first' } }] });
    expect(sign('countersign', 'second').ok).toBe(true);
    expect(host.status).toMatchObject({ state: 'Complete', outputs: { mass: 4 } });
  });

  it.each([{ value: '4' }, { value: 4, unit: 'g' }, { value: null }, { value: 9.01 }])(
    'refuses and records %j',
    (answer) => {
      const { host, sign } = asked();
      expect(sign('answer', 'first', answer)).toMatchObject({ code: 'invalid-value' });
      expect(host.journal.at(-1)).toMatchObject({ type: 'refusal', actor: 'first' });
      expect(host.status.prompts).toHaveLength(1);
    },
  );
});

it('records a request that the host has vetoed, and does nothing else with it', () => {
  const host = hostOf('actionChart: { initialStep: a, steps: [{ name: a }] }');
  const veto = 'mixer-1 is taken.';
  expect(host.send({ kind: 'command', command: 'Start', actor: 'operator', veto })).toMatchObject({
    ok: false,
    message: veto,
  });
  expect(host.journal.slice(1)).toMatchObject([{ type: 'refusal', text: `Refused for operator: ${veto}` }]);
  expect(host.run.state).toBe('Idle');
});

describe('parameters', () => {
  const specs = [
    { name: 'volume', type: 'REAL', minValue: 5, maxValue: 90, unit: 'L' },
    { name: 'rounds', type: 'INT', default: 2 },
    { name: 'soak', type: 'TIME', default: '1m', maxValue: '10m' },
  ];

  it('take their defaults, inclusive bounds and any letter case', () => {
    expect(bindParameters(specs, { Volume: 90, soak: 90 })).toEqual({ ok: true, value: [90, 2, 90_000] });
  });

  it('are refused with every mismatch named', () => {
    expect(bindParameters(specs, { volum: 5, rounds: 1.5, soak: '11m' })).toMatchObject({
      details: [
        expect.stringContaining('did you mean "volume"'),
        expect.stringContaining('"volume": it has no default'),
        expect.stringContaining('1.5 is not a whole number'),
        expect.stringContaining("above the maximum of '10m'"),
      ],
    });
  });
});
