/** A numeric loop in ST, run in a scan's slices as an action is, against the same loop in JavaScript. */
import { LIMITS } from '../dist/engine/limits.js';
import { checkSt, compileSt, newVariables, runTask, startTask } from '../dist/engine/st/index.js';

const PASSES = 25_000;
const ROUNDS = 1_000;

const LOOP = `
  total := 0.0;
  FOR i := 1 TO ${PASSES} DO
    IF i MOD 3 = 0 THEN total := total + i * 0.5; ELSE total := total - i / 7.0; END_IF;
  END_FOR;
  result := total;`;

function inJavaScript() {
  let total = 0;
  for (let i = 1; i <= PASSES; i++) {
    if (i % 3 === 0) total = total + i * 0.5;
    else total = total - i / 7;
  }
  return total;
}

function inSt(text) {
  const analysis = checkSt({
    declarations: '',
    variables: [{ name: 'result', type: 'REAL', role: 'output' }],
    pieces: [{ kind: 'action', text, scope: { steps: new Map(), actionSteps: null } }],
    tag: () => ({ ok: true }),
  });
  const program = JSON.parse(JSON.stringify(compileSt(analysis)));
  return () => {
    const task = startTask(program, 0);
    const environment = { variables: newVariables(program) };
    while (runTask(program, task, environment, LIMITS.instructionsPerScan).kind === 'out-of-fuel');
    return environment.variables[0];
  };
}

/** The best of many short rounds, taken in turn, since whatever else the machine does can only slow one down. */
function passesPerSecond(loops) {
  const expected = inJavaScript();
  const bestMs = loops.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, loop] of loops.entries()) {
      const start = performance.now();
      const result = loop();
      bestMs[index] = Math.min(bestMs[index], performance.now() - start);
      if (result !== expected) throw new Error(`The loop gave ${result}, where JavaScript gives ${expected}`);
    }
  }
  return bestMs.map((ms) => (PASSES / ms) * 1_000);
}

export default async function measure() {
  const withLocals = inSt(`VAR i : DINT; total : REAL; END_VAR ${LOOP}`);
  const [peerValue, shared, local] = passesPerSecond([inJavaScript, inSt(LOOP), withLocals]);
  const peer = { unit: 'passes/s', peer: 'JavaScript', peerValue };
  return [
    { name: 'st-loop', value: shared, ...peer },
    { name: 'st-loop/local', value: local, ...peer },
  ];
}
