import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { expectScript } from './testing/drive.ts';

describe('a scan', () => {
  it('lets a step that is entered a second time wait for the next', () => {
    expectScript(
      `actionChart:
        initialStep: zero
        steps: [{ name: zero, actionST: "n := 0;" }, { name: count, actionST: "n := n + 1;" }]
        transitions: [{ from: zero, to: count }, { from: count, to: count }]`,
      '[command: Start, expect: { variables: { n: 1 } }, advance: 1s, expect: { variables: { n: 11 } }]',
    );
  });

  it('tries a guard before the timeout that falls due with it, also behind a write', () => {
    expectScript(
      `cmRoles: [v]
actionChart:
  initialStep: a
  steps: [{ name: a, timeoutSeconds: 10, actionST: "WAIT(10); WRITE('v.CMD', TRUE);" }, { name: b }]
  transitions: [{ from: a, to: b }]`,
      '[command: Start, advance: 10s, expect: { state: Complete, alarms: [] }]',
    );
  });

  it('shares its instructions among many branches, and leaves a long row of busy steps for the next', () => {
    const names = Array.from({ length: 100 }, (_, index) => `s${index}`);
    const phase = (actionST, links) =>
      stringify({
        actionChart: {
          initialStep: 'top',
          steps: [{ name: 'top', actionST: 'n := 0;' }, ...names.map((name) => ({ name, actionST })), { name: 'end' }],
          ...links,
        },
      });
    const inRow = phase('FOR i := 1 TO 20000 DO n := n + 1; END_FOR;', {
      transitions: ['top', ...names].map((from, index) => ({ from, to: names[index] ?? 'end' })),
    });
    expectScript(
      inRow,
      '[command: Start, expect: { state: Running }, advance: 1s, expect: { state: Complete, variables: { n: 2000000 } }]',
    );
    const abreast = phase('VAR k : DINT; END_VAR FOR k := 1 TO 20000 DO n := n + 1; END_FOR;', {
      divergences: [
        { name: 'all', type: 'Simultaneous', from: 'top', branches: names.map((to) => ({ to })), convergeAt: 'end' },
      ],
      transitions: names.map((from) => ({ from, to: 'end' })),
    });
    expectScript(
      abreast,
      `[command: Start, expect: { active: [${names.join()}] }, advance: 1s, expect: { state: Complete }]`,
    );
  });

  it('keeps the T of a step that has been left, and clears its X', () => {
    expectScript(
      `actionChart:
        initialStep: a
        steps: [{ name: a, actionST: "WAIT(3);" }, { name: b, actionST: "WAIT(2); took := a.T; on := a.X;" }]
        transitions: [{ from: a, to: b }]`,
      '[command: Start, advance: 6s, expect: { variables: { took: 3, on: false } }]',
    );
  });
});

describe('a background action', () => {
  const phase = (action, guard) => `
cmRoles: [v]
actionChart:
  initialStep: a
  steps: [{ name: a, waitForAction: false, actionST: "${action}" }, { name: b }, { name: trip, actionST: "WAIT(60);" }]
  transitions:
    - { from: a, to: b, conditionST: "${guard}" }
    - { from: a, to: trip, conditionST: "READ('v.HH')", interlock: true, priority: -1 }`;
  const tags = { 'v.HH': false, 'v.A': 0, 'v.B': 0 };
  const writes = "WRITE('v.A', 1); WRITE('v.B', 2); WAIT(1); MESSAGE('never');";

  it('finishes slow writes before its guard is first tried', () => {
    const script = `[command: Start, advance: 3s, expect: { active: [a] }, advance: 1s,
      expect: { state: Complete, tags: { v.A: 1, v.B: 2 }, messages: [] }]`;
    expectScript(phase(writes, 'TRUE'), script, { tags, writeDelay: '2s' });
  });

  it('has its guard tried once a write has failed', () => {
    const script = '[unreachable: [v.A], command: Start, expect: { state: Complete, tags: { v.A: 0, v.B: 0 } }]';
    expectScript(phase(writes, 'TRUE'), script, { tags });
  });

  it('sends nothing when its interlock is true from the start', () => {
    const script = '[set: { v.HH: true }, command: Start, expect: { active: [trip], tags: { v.A: 0 } }]';
    expectScript(phase(writes, 'TRUE'), script, { tags });
  });

  it('does not shut out its guard by never waiting', () => {
    const script = '[command: Start, advance: 1s, expect: { state: Complete }]';
    expectScript(phase("WHILE TRUE DO WRITE('v.A', 1); END_WHILE;", 'a.T >= 1'), script, { tags });
  });

  it('does not hide a dead probe behind its writes', () => {
    const script = '[command: Start, advance: 2m, expect: { state: Held, alarms: [guard-failure], reason: v.PV }]';
    expectScript(phase("WHILE TRUE DO WRITE('v.A', 1); WAIT(1); END_WHILE;", "READ('v.PV') > 1"), script, { tags });
  });

  it('takes its sub-chart with it when it is left', () => {
    expectScript(
      `actionChart:
        initialStep: a
        steps:
          - name: a
            waitForAction: false
            subChart:
              initialStep: one
              steps: [{ name: one, actionST: "MESSAGE('one');" }, { name: two, actionST: "MESSAGE('two'); PROMPT('Go?');" }]
              transitions: [{ from: one, to: two }]
          - { name: b, actionST: "WAIT(1);" }
        transitions: [{ from: a, to: b }]`,
      '[command: Start, expect: { active: [b], messages: [one, two], prompts: [] }]',
    );
  });
});

describe('Simultaneous branches', () => {
  const nested = `
cmRoles: [t]
actionChart:
  initialStep: top
  steps:
    - { name: top }
    - { name: left, actionST: "PROMPT('left');" }
    - { name: split }
    - { name: x }
    - { name: y }
    - { name: join, actionST: "MESSAGE('join');" }
    - { name: recover, actionST: "WAIT(5);" }
  divergences:
    - { name: outer, type: Simultaneous, from: top, branches: [{ to: left }, { to: split }], convergeAt: join }
    - { name: inner, type: Simultaneous, from: split, branches: [{ to: x }, { to: y }], convergeAt: join }
  transitions:
    - { from: left, to: join }
    - { from: x, to: join, conditionST: "READ('t.X')" }
    - { from: y, to: join, conditionST: "READ('t.Y')" }
    - { from: y, to: recover, conditionST: "READ('t.HH')", interlock: true, priority: -1 }
    - { from: recover, to: top }`;
  const tags = { 't.X': false, 't.Y': false, 't.HH': false };

  it('may nest and share their convergence', () => {
    const script = `[command: Start, answer: true, set: { t.X: true }, expect: { active: [y], messages: [] },
      set: { t.Y: true }, expect: { state: Complete, messages: [join] }]`;
    expectScript(nested, script, { tags });
  });

  it('forget their arrivals when an interlock breaks out of them', () => {
    const script = `[command: Start, set: { t.X: true }, set: { t.X: false, t.HH: true }, expect: { active: [recover], prompts: [] },
      set: { t.HH: false }, advance: 5s, answer: true, set: { t.Y: true }, expect: { active: [x], messages: [] }]`;
    expectScript(nested, script, { tags });
  });

  it('give way to an interlock before a sibling moves', () => {
    const journal = expectScript(
      nested,
      '[command: Start, set: { t.X: true, t.HH: true }, expect: { active: [recover] }]',
      { tags },
    );
    expect(journal.filter(({ type }) => type === 'alarm')).toHaveLength(1);
  });
});

describe('modes', () => {
  const phase = `
cmRoles: [t]
timeoutSeconds: 60
actionChart:
  initialStep: a
  steps: [{ name: a, timeoutSeconds: 10 }, { name: b }, { name: c, actionST: "MESSAGE('c'); WAIT(5);" }, { name: trip }]
  transitions:
    - { from: a, to: b, conditionST: "READ('t.GO')", priority: -2 }
    - { from: b, to: c }
    - { from: a, to: trip, conditionST: "READ('t.HH')", interlock: true, priority: -1 }
restartingChart: { initialStep: r, steps: [{ name: r, actionST: "IF STEP_ACTIVE('trip') THEN MESSAGE('r'); END_IF" }] }`;
  const tags = { 't.GO': false, 't.HH': false };

  it('SemiAutomatic takes one transition for each Advance, and nothing times out meanwhile', () => {
    const script = `[mode: SemiAutomatic, command: Start, { command: Advance, refused: true }, set: { t.GO: true }, advance: 10m,
      expect: { state: Running, active: [a], alarms: [] }, command: Advance, expect: { active: [b] }]`;
    expectScript(phase, script, { tags });
  });

  it('an interlock fires behind a guard that waits for the operator', () => {
    const script =
      '[mode: Manual, command: Start, set: { t.GO: true }, set: { t.HH: true }, expect: { state: Held, active: [trip] }]';
    expectScript(phase, script, { tags });
  });

  it('Manual forces a false transition, and Automatic refuses to', () => {
    const script = `[command: Start, { force: { from: a, to: b }, refused: true }, mode: Manual, { force: { from: a, to: c }, refused: true },
      force: { from: a, to: b }, expect: { active: [b] }, { command: Advance, refused: true }]`;
    expectScript(phase, script, { tags });
  });

  it('a move while Held takes effect after the restarting chart', () => {
    const script = `[command: Start, set: { t.HH: true }, move: { to: c }, expect: { state: Held, active: [trip] },
      command: Restart, expect: { state: Running, active: [c], messages: [r, c] }]`;
    expectScript(phase, script, { tags });
  });
});

describe('Pause', () => {
  const phase = (rest) => `
cmRoles: [v]
actionChart:
  initialStep: open
  steps:
    - { name: open, actionST: "WRITE('v.CMD', TRUE); WAIT(5);" }
    - { name: rest, ${rest}, actionST: "WRITE('v.CMD', FALSE); WAIT(5);" }
    - { name: trip, actionST: "WRITE('v.VENT', TRUE); MESSAGE('vented'); WAIT(1); MESSAGE('later');" }
    - { name: end }
  transitions:
    - { from: open, to: rest }
    - { from: rest, to: end, conditionST: rest.T >= 9 }
    - { from: rest, to: trip, conditionST: "READ('v.HH')", interlock: true, priority: -1 }`;
  const setting = { tags: { 'v.HH': false }, writeDelay: '1s' };

  it('lets the pause point finish its writes, then freezes its clocks', () => {
    const script = `[command: Start, command: Pause, advance: 1h, expect: { state: Paused, tags: { v.CMD: false }, elapsed: { rest: 1 } },
      command: Resume, advance: 8s, expect: { state: Complete, alarms: [] }]`;
    expectScript(phase('pausePoint: true'), script, setting);
  });

  it('ends in a hold when the pause point cannot make its write', () => {
    const script = `[command: Start, command: Pause, advance: 2s, unreachable: [v.CMD], advance: 1m, expect: { state: Pausing },
      advance: 2m, expect: { state: Held, alarms: [action-fault] }]`;
    expectScript(phase('pausePoint: true'), script, setting);
  });

  it('is refused by a phase that drives equipment and has no pause point', () => {
    expectScript(phase('pausePoint: false'), '[command: Start, { command: Pause, refused: true }]', setting);
  });

  it("runs a trip's action up to its first wait, and then holds", () => {
    const script = `[command: Start, command: Pause, advance: 1m, set: { v.HH: true }, { command: Resume, refused: true }, advance: 1m,
      expect: { state: Held, active: [trip], tags: { v.VENT: true }, messages: [vented], reason: Interlock }]`;
    expectScript(phase('pausePoint: true, waitForAction: false'), script, setting);
  });

  it('from an action goes on with the next statement', () => {
    expectScript(
      `actionChart: { initialStep: a, steps: [{ name: a, actionST: "COMMAND('Pause', 'Look'); MESSAGE('after');" }] }`,
      '[command: Start, expect: { state: Paused, messages: [], reason: Look }, command: Resume, expect: { state: Complete, messages: [after] }]',
    );
  });
});

describe('a write is a part of its scan', () => {
  const parallel = (a, b, guard = 'TRUE') => `
cmRoles: [v]
actionChart:
  initialStep: top
  steps:
    - { name: top }
    - { name: a, pausePoint: true, actionST: "${a}" }
    - { name: b, pausePoint: true, actionST: "${b}" }
    - { name: other, actionST: "MESSAGE('other');" }
    - { name: end }
  divergences: [{ name: both, type: Simultaneous, from: top, branches: [{ to: a }, { to: b }], convergeAt: end }]
  transitions: [{ from: a, to: end }, { from: b, to: end, conditionST: "${guard}" }, { from: b, to: other }, { from: other, to: end }]`;
  const tags = { 'v.CMD': false };

  it('so later actions and guards see it', () => {
    const phase = parallel("WRITE('v.CMD', TRUE); MESSAGE('a');", "MESSAGE('b');", "READ('v.CMD')");
    expectScript(phase, '[command: Start, expect: { state: Complete, messages: [a, b] }]', { tags });
  });

  it('but a slow one holds a sibling up for one scan only', () => {
    const script = '[command: Start, advance: 100ms, expect: { active: [a], messages: [b] }]';
    expectScript(parallel("WRITE('v.CMD', TRUE);", "MESSAGE('b');"), script, { tags, writeDelay: '5s' });
  });

  it("so a background step's guard does not withdraw its sub-chart's shut", () => {
    expectScript(
      `cmRoles: [v]
actionChart:
  initialStep: a
  steps:
    - name: a
      waitForAction: false
      subChart: { initialStep: p, steps: [{ name: p, actionST: "WRITE('v.CMD', TRUE); WAIT(5); WRITE('v.CMD', FALSE);" }] }
    - { name: b }
  transitions: [{ from: a, to: b, conditionST: a.T >= 5 }]`,
      '[command: Start, advance: 5s, expect: { state: Complete, tags: { v.CMD: false } }]',
    );
  });

  it('and none follows a Pause that an action commands while a sibling has yet to settle', () => {
    const script =
      '[command: Start, expect: { state: Paused, tags: { v.CMD: false } }, command: Resume, expect: { tags: { v.CMD: true } }]';
    expectScript(parallel("COMMAND('Pause'); WRITE('v.CMD', TRUE);", 'WAIT(1);'), script, { tags });
  });
});

it("an interlock that trips while Paused runs its target's sub-chart too", () => {
  expectScript(
    `cmRoles: [v]
actionChart:
  initialStep: a
  steps:
    - { name: a, pausePoint: true }
    - name: trip
      subChart:
        initialStep: shut
        steps: [{ name: shut, actionST: "WRITE('v.CMD', FALSE);" }, { name: quit, actionST: "COMMAND('Abort');" }]
        transitions: [{ from: shut, to: quit }]
  transitions: [{ from: a, to: trip, conditionST: "READ('v.HH')", interlock: true, priority: -1 }]`,
    '[command: Start, command: Pause, set: { v.HH: true }, expect: { state: Aborted, tags: { v.CMD: false } }]',
    { tags: { 'v.HH': false, 'v.CMD': true } },
  );
});
