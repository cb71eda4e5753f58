/** A ring of steps, each left once a tag has its number: through the engine's `advance`, and as an XState actor. */
import { createActor, createMachine } from 'xstate';
import { admit, advance, createRun, planPhase, TIMING } from '../dist/engine/index.js';

const STEPS = 10;
const CHANGES = 20_000;
const ROUNDS = 25;
const NAMES = Array.from({ length: STEPS }, (_, index) => `step_${index}`);

const after = (index) => (index + 1) % STEPS;

/** A phase must be able to end, so on both sides the last step has a second way out, which is never taken. */
function phaseline() {
  const spec = {
    timeoutSeconds: 1_000_000,
    cmRoles: ['dial'],
    actionChart: {
      initialStep: NAMES[0],
      steps: [...NAMES, 'end'].map((name) => ({ name })),
      transitions: [
        ...NAMES.map((from, n) => ({ from, to: NAMES[after(n)], conditionST: `READ('dial.PV') = ${after(n)}` })),
        { from: NAMES.at(-1), to: 'end', conditionST: "READ('dial.PV') < 0" },
      ],
    },
  };
  const text = JSON.stringify({ apiVersion: 'phaseline/v1', kind: 'PhaseTemplate', metadata: { name: 'ring' }, spec });
  const [{ document, admitted, problems }] = admit([{ file: 'bench.yaml', text }]).documents;
  if (!admitted) throw new Error(problems.map(({ message }) => message).join('; '));
  const plan = planPhase(document, null).value;
  let dial = 0;
  const world = { wallMs: Date.now(), monotonicMs: 0, tags: { read: () => ({ good: true, value: dial }) } };
  const { run } = createRun(plan, {}, 'operator', world).value;
  advance(plan, run, { kind: 'command', command: 'Start', actor: 'operator' }, world);
  return (position) => {
    dial = position;
    world.wallMs += TIMING.scanMs;
    world.monotonicMs += TIMING.scanMs;
    return advance(plan, run, { kind: 'scan' }, world).journal[0].step;
  };
}

function xstate() {
  const states = NAMES.map((name, n) => {
    const ways = [{ target: NAMES[after(n)], guard: ({ event }) => event.dial === after(n) }];
    if (after(n) === 0) ways.push({ target: 'end', guard: ({ event }) => event.dial < 0 });
    return [name, { on: { scan: ways } }];
  });
  const machine = createMachine({
    initial: NAMES[0],
    states: { ...Object.fromEntries(states), end: { type: 'final' } },
  });
  const actor = createActor(machine).start();
  return (dial) => {
    actor.send({ type: 'scan', dial });
    return actor.getSnapshot().value;
  };
}

/** The two take turns, and each gets its median round. */
export default async function measure() {
  const sides = [phaseline(), xstate()];
  const rates = sides.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, turnDial] of sides.entries()) {
      const start = performance.now();
      for (let change = 0; change < CHANGES; change++) {
        const [entered, expected] = [turnDial(after(change)), NAMES[after(change)]];
        if (entered !== expected) throw new Error(`It went to ${entered}, and not to ${expected}`);
      }
      rates[index].push((CHANGES * 1_000) / (performance.now() - start));
    }
  }
  const [value, peerValue] = rates.map((each) => each.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
  return [{ name: 'transitions', value, unit: 'changes/s', peer: 'XState', peerValue }];
}
