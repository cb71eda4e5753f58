import { describe, expect, it } from 'vitest';
import { expectScript } from './testing/drive.ts';

const chart = (action, step = '') => `{ initialStep: a, steps: [{ name: a, ${step} actionST: "${action}" }] }`;
const phase = (action, more = '') => `cmRoles: [v]\ntimeoutSeconds: 7200\nactionChart: ${chart(action)}\n${more}`;

describe('an action', () => {
  it('retries a failing READ for two minutes, holds, and tries again on Restart', () => {
    const script = `[command: Start, advance: 119s, expect: { state: Running }, advance: 1s,
      expect: { state: Held, alarms: [action-fault], reason: v.PV }, command: Restart, advance: 119s, set: { v.PV: 4 },
      expect: { state: Complete, messages: [once], variables: { x: 4 } }]`;
    expectScript(phase("MESSAGE('once'); x := READ('v.PV');"), script);
  });

  it('reads again on Restart after a fault in what it read', () => {
    const script = `[command: Start, expect: { state: Held, reason: line 1 }, set: { v.PV: 4 }, command: Restart,
      expect: { state: Complete, variables: { x: 25 } }]`;
    expectScript(phase("x := 100 / READ('v.PV');"), script, { tags: { 'v.PV': 0 } });
  });

  it('does not send a withdrawn write until it resumes', () => {
    const script = `[unreachable: [v.CMD], command: Start, advance: 5s, command: Hold, reachable: [v.CMD], advance: 5s,
      expect: { tags: { v.CMD: false } }, command: Restart, expect: { state: Complete, tags: { v.CMD: true } }]`;
    const journal = expectScript(phase("WRITE('v.CMD', TRUE);"), script, { tags: { 'v.CMD': false } });
    expect(journal.filter(({ type }) => type === 'write')).toHaveLength(2);
  });

  it("sends a write that a crash left unconfirmed only after the gap's verdict", () => {
    const script = `[command: Start, outage: 5m, advance: 10s, expect: { state: Held, tags: { v.CMD: false } },
      command: Restart, advance: 2s, expect: { state: Complete, tags: { v.CMD: true } }]`;
    expectScript(phase("WRITE('v.CMD', TRUE);"), script, { tags: { 'v.CMD': false }, writeDelay: '2s' });
  });

  it('goes on past a COMMAND that the state refuses', () => {
    const script = '[command: Start, command: Hold, expect: { state: Held, messages: [on] }]';
    const journal = expectScript(
      phase('WAIT(9);', `holdingChart: ${chart("COMMAND('Pause'); MESSAGE('on');")}`),
      script,
    );
    expect(journal.filter(({ type }) => type === 'refusal')).toHaveLength(1);
  });

  it('is held for flooding the journal', () => {
    const script =
      '[command: Start, advance: 9s, expect: { state: Running }, advance: 2s, expect: { state: Held, reason: journal }]';
    expectScript(phase("WHILE TRUE DO MESSAGE('again'); END_WHILE;"), script);
  });

  it('takes an answer while Held, with effect when it runs again', () => {
    const script = `[command: Start, command: Hold, { answer: false, refused: true }, answer: true, expect: { prompts: [], messages: [] },
      outage: 1h, command: Restart, expect: { state: Complete, messages: [operator] }]`;
    expectScript(phase("MESSAGE(PROMPT('Go?'));"), script);
  });
});

describe('a stall', () => {
  it('is not one long WAIT, and its clock starts when that ends', () => {
    const script =
      '[command: Start, advance: 24m59s, expect: { stalled: false }, advance: 1s, expect: { stalled: true }]';
    expectScript(phase("WAIT(T#20m); PROMPT('Go?');"), script);
  });

  it('is a long WAIT in a loop', () => {
    expectScript(
      phase('FOR i := 1 TO 2 DO WAIT(T#20m); END_FOR;'),
      '[command: Start, advance: 5m, expect: { stalled: true }]',
    );
  });

  it('is not invented by a restart after a long quiet dwell', () => {
    expectScript(
      `timeoutSeconds: 7200
actionChart: { initialStep: a, steps: [{ name: a }, { name: b }], transitions: [{ from: a, to: b, conditionST: a.T >= T#1h }] }`,
      '[command: Start, advance: 20m, outage: 10s, expect: { elapsed: { a: 1200 }, alarms: [] }]',
    );
  });
});

describe('a service call', () => {
  const calls = phase("x := CALL_SERVICE('skid', 'flush');");
  const services = (service) => ({ services: { 'skid/flush': service } });

  it('keeps a reply that comes while Held', () => {
    const script = `[command: Start, command: Hold, advance: 9s, command: Restart,
      expect: { state: Complete, variables: { x: 7 }, calls: { skid/flush: 1 } }]`;
    expectScript(calls, script, services({ after: '5s', returns: 7 }));
  });

  it('only records a reply that comes after an Abort', () => {
    const script = '[command: Start, command: Abort, expect: { state: Aborted }, advance: 9s, expect: { alarms: [] }]';
    expect(expectScript(calls, script, services({ after: '5s' })).at(-1)).toMatchObject({ type: 'call-reply' });
  });

  it('holds at once when it fails, and is made again on Restart', () => {
    const script =
      '[command: Start, expect: { state: Held, reason: no water }, command: Restart, expect: { calls: { skid/flush: 2 } }]';
    expectScript(calls, script, services({ fails: 'no water' }));
  });

  it('needs a value to be skipped, also when the crash came while Held', () => {
    const script = `[command: Start, command: Hold, outage: 5s, outage: 5s, expect: { alarms: [outcome-unknown] },
      { command: Restart, resolve: Skip, refused: true }, { command: Restart, resolve: Skip, value: 3 },
      expect: { state: Complete, variables: { x: 3 }, calls: { skid/flush: 1 } }]`;
    expectScript(calls, script, services({ hangs: true }));
  });

  it('fails the transitional chart in which a crash cuts it', () => {
    const script = '[command: Start, command: Stop, outage: 5s, expect: { state: Aborted, alarms: [outcome-unknown] }]';
    expectScript(
      phase('WAIT(9);', `stoppingChart: ${chart("CALL_SERVICE('skid', 'flush');")}`),
      script,
      services({ hangs: true }),
    );
  });
});

describe('a transitional chart that fails', () => {
  const unit = `
class: tank
simulation: {}
controlModules: [{ name: valve, defaultTag: CMD, tags: { CMD: { type: BOOL, writable: true } } }]
cmRoles: { v: valve }
safeStateChart: ${chart("WRITE('valve', FALSE); MESSAGE('safe');")}`;
  const setting = { unit: 'tank', units: { tank: unit } };
  const opens = "WRITE('v.CMD', TRUE); WAIT(60);";
  const broken = chart('zero := 0; x := 1 / zero;');

  it.each([
    ['holdingChart', 'command: Hold', 'Held', '[safe]'],
    ['stoppingChart', 'command: Stop', 'Aborted', '[safe]'],
    ['abortingChart', 'command: Abort', 'Aborted', '[safe]'],
    ['restartingChart', 'command: Hold, command: Restart', 'Held', '[safe, safe]'],
    ['resettingChart', 'command: Stop, command: Reset', 'Aborted', '[safe, safe]'],
  ])('%s ends safe', (name, commands, state, messages) => {
    const script = `[command: Start, ${commands},
      expect: { state: ${state}, messages: ${messages}, tags: { v: false }, alarms: [action-fault], reason: ${name} }]`;
    expectScript(phase(opens, `${name}: ${broken}`), script, setting);
  });

  it('by its timeout is an action fault, not an abort', () => {
    const script = '[command: Start, command: Hold, advance: 5s, expect: { state: Held, alarms: [action-fault] }]';
    expectScript(phase(opens, `holdingChart: ${chart('WAIT(9);', 'timeoutSeconds: 5,')}`), script, setting);
  });

  it('has no stand-in when the phase has written nothing', () => {
    expectScript(
      phase('WAIT(60);'),
      '[command: Start, command: Abort, expect: { state: Aborted, messages: [] }]',
      setting,
    );
  });
});

it('holds when a hold condition cannot be read for two minutes, and will not restart until it can', () => {
  const script = `[command: Start, unreachable: [v.PV], advance: 2m, expect: { state: Held, alarms: [guard-failure], reason: v.PV },
    { command: Restart, refused: true }, reachable: [v.PV], command: Restart, advance: 1m, expect: { state: Running }]`;
  expectScript(phase('WAIT(900);', `holdWhen: [{ conditionST: "READ('v.PV') > 3", reason: High }]`), script, {
    tags: { 'v.PV': 0 },
  });
});

it('holds an overdue step again that long after each Restart', () => {
  const script = `[command: Start, advance: 6s, command: Hold, command: Restart, advance: 4s, expect: { state: Held, alarms: [step-overdue] },
    command: Restart, advance: 9s, expect: { state: Running }, advance: 1s, expect: { state: Held }]`;
  expectScript(`actionChart: ${chart("PROMPT('Go?');", 'holdAfterSeconds: 10,')}`, script);
});

it('runs afresh after a Reset, with its parameters but not its variables or its spent budget', () => {
  const script = `[command: Start, advance: 8s, expect: { outputs: { total: 5 } }, command: Reset, expect: { outputs: {} },
    command: Start, advance: 8s, expect: { state: Complete, outputs: { total: 5 } }]`;
  expectScript(
    `timeoutSeconds: 10
parameters: [{ name: dose, type: REAL, default: 5 }]
outputs: [{ name: total, type: REAL }]
actionChart: ${chart('WAIT(8); total := total + dose;')}`,
    script,
  );
});

it.each([
  [false, 2],
  [true, 1],
])('a write that a Hold overtook is sent again on Restart, unless momentary (%s)', (momentary, writes) => {
  const tank = `{ class: tank, simulation: {}, cmRoles: { v: m }, controlModules: [{ name: m, tags: { CMD: { type: BOOL, momentary: ${momentary} } } }] }`;
  const script =
    '[command: Start, command: Hold, advance: 5s, command: Restart, advance: 5s, expect: { state: Complete }]';
  const journal = expectScript(phase("WRITE('v.CMD', TRUE);"), script, {
    unit: 'tank',
    units: { tank },
    writeDelay: '2s',
  });
  expect(journal.filter(({ type }) => type === 'write')).toHaveLength(writes);
});

it('each guard has its own failure clock', () => {
  const script = `[unreachable: [v.A], command: Start, advance: 100s, unreachable: [v.B], reachable: [v.A], advance: 119s,
    expect: { state: Running }, advance: 1s, expect: { state: Held, reason: v.B }]`;
  expectScript(
    `cmRoles: [v]
actionChart:
  initialStep: a
  steps: [{ name: a }, { name: b }, { name: c }]
  transitions: [{ from: a, to: b, conditionST: "READ('v.A')" }, { from: a, to: c, conditionST: "READ('v.B')" }]`,
    script,
    { tags: { 'v.A': false, 'v.B': false } },
  );
});

it('one Restart serves two steps that were overdue together', () => {
  const inner = `subChart: { initialStep: b, steps: [{ name: b, holdAfterSeconds: 5, actionST: "WAIT(60);" }] },`;
  const script =
    '[command: Start, advance: 5s, expect: { state: Held }, command: Restart, advance: 4s, expect: { state: Running }]';
  expectScript(`actionChart: ${chart('', `holdAfterSeconds: 5, ${inner}`)}`, script);
});

it('a timeout names the tag that a hold condition could not read', () => {
  const script = '[command: Start, unreachable: [v.PV], advance: 30s, expect: { state: Aborted, reason: v.PV }]';
  const watched = `holdWhen: [{ conditionST: "READ('v.PV') > 3", reason: High }]`;
  expectScript(`cmRoles: [v]\n${watched}\nactionChart: ${chart('WAIT(60);', 'timeoutSeconds: 30,')}`, script, {
    tags: { 'v.PV': 0 },
  });
});

it('a call is alarmed as unknown even when the gap that cut it also cancels its chart', () => {
  const script =
    '[command: Start, command: Hold, command: Restart, outage: 5m, expect: { state: Held, alarms: [control-gap, outcome-unknown] }]';
  const restarting = `restartingChart: ${chart("CALL_SERVICE('skid', 'flush');")}`;
  expectScript(phase('WAIT(9);', restarting), script, { services: { 'skid/flush': { hangs: true } } });
});
