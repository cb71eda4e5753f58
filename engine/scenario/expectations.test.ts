import { expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { hostOf } from '../phase/testing/drive.ts';
import { playScript } from './index.ts';

const PHASE = `
cmRoles: [v]
outputs: [{ name: mass, type: REAL }]
actionChart:
  initialStep: a
  steps: [{ name: a, actionST: "mass := 2; span := T#90s; WRITE('v.CMD', TRUE); MESSAGE('hello'); PROMPT('Go?');" }]`;

function failureOf(verb) {
  return playScript(hostOf(PHASE), [{ command: 'Start' }, { advance: '3s' }, parse(verb)]);
}

it.each([
  ['expect: { state: Held }', 'state is "Running", expected "Held"'],
  ['expect: { mode: Manual }', 'mode is "Automatic"'],
  ['expect: { stalled: true }', 'stalled is false'],
  ['expect: { active: [] }', 'active is ["a"], expected []'],
  ['expect: { elapsed: { a: 4 } }', 'the elapsed time of a is 3, expected 4'],
  ['expect: { elapsed: { nope: 0 } }', 'the elapsed time of nope is absent'],
  ['expect: { tags: { v.CMD: false } }', 'tag v.CMD is true, expected false'],
  ['expect: { tags: { v.CMD: 1 } }', 'tag v.CMD is true, expected 1'],
  ['expect: { variables: { mass: 2.00001 } }', 'variable mass is 2'],
  ['expect: { variables: { other: 0 } }', 'variable other is absent'],
  ['expect: { outputs: {} }', 'outputs is {"mass":2}, expected {}'],
  ['expect: { messages: [hello, hello] }', 'messages is ["hello"]'],
  ['expect: { prompts: [] }', 'prompts is ["Go?"]'],
  ['expect: { results: [titre] }', 'results is []'],
  ['expect: { calls: { skid/flush: 1 } }', 'calls to skid/flush is 0'],
  ['expect: { alarms: [timeout] }', 'alarms is []'],
  ['expect: { reason: hot }', 'expected it to contain "hot"'],
  ['expect: { controlGap: { verdict: Hold } }', 'controlGap is null'],
  ['command: Start', 'it was refused: Start is refused while the phase is Running'],
  ['{ command: Hold, refused: true }', 'it was accepted, expected a refusal'],
  ['{ answer: true, prompt: Other }', 'No open prompt says "Other"'],
])('%s fails, and says why', (verb, message) => {
  expect(failureOf(verb)).toEqual({ verb: 2, message: expect.stringContaining(message) });
});

it('takes a variable in any letter case, and a time in seconds or as text', () => {
  expect(failureOf('expect: { variables: { MASS: 2, span: 90, Span: 1m30s }, elapsed: { a: 3.4 } }')).toBeNull();
});

it('leaves out the scans of a long wait, and ends it on time', () => {
  const host = hostOf(`
timeoutSeconds: 40000000
actionChart: { initialStep: a, steps: [{ name: a, actionST: "WAIT(T#365d);" }] }`);
  const script =
    '[command: Start, advance: 364d23h59m59s900ms, expect: { state: Running }, advance: 100ms, expect: { state: Complete }]';
  const send = vi.spyOn(host, 'send');
  expect(playScript(host, parse(script))).toBeNull();
  expect(send.mock.calls.length).toBeLessThan(100);
});
