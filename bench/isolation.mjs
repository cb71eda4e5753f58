/** How late one phase is scanned while something else on its server misbehaves. */
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, TIMING } from '../dist/engine/index.js';
import { bareUnit, chain, serve } from './support/served.mjs';

const TROUBLE_MS = 5_000;
const TARGET_MS = 50;
const STALLED_CLIENTS = 20;

const DOCUMENTS = [
  chain('bystander', ["WHILE TRUE DO MESSAGE('scanned'); WAIT(T#1ms); END_WHILE;"]),
  chain('loop', ['n := 0.0; WHILE TRUE DO n := n + 1.0; END_WHILE;']),
  chain('flood', ["WHILE TRUE DO MESSAGE('again'); END_WHILE;"]),
  chain('wordy', [
    `FOR n := 1 TO 9999 DO MESSAGE(CONCAT(INT_TO_STRING(n), '${'x'.repeat(60_000)}')); WAIT(T#1ms); END_FOR;`,
  ]),
  ...['bystander', 'loop', 'flood', 'wordy'].map(bareUnit),
];

function check(holds, problem) {
  if (!holds) throw new Error(problem);
}

/** Gives the phase as it was after the time, and aborts it. */
async function misbehave(api, name, meanwhile = () => sleep(TROUBLE_MS)) {
  const id = await api.start(name, name);
  await meanwhile(id);
  const phase = await api.get(`/phases/${id}`);
  check(phase.status.state === 'Running', `The phase ${name} was ${phase.status.state}: ${phase.status.message}`);
  await api.command(id, 'Abort');
  return phase;
}

async function messageFlood(api) {
  const { journalSeq } = await misbehave(api, 'flood');
  check(journalSeq > (LIMITS.journalEntriesPerSecond * TROUBLE_MS) / 1_000, `${journalSeq} entries are no flood`);
}

/** By turns the most steps in the most bytes, which are saved, and ten times the bytes, which are refused. */
async function uploads(api) {
  const action = `x := 1; (* ${'x'.repeat(950)} *)`;
  const largest = chain('largest', Array(LIMITS.stepsPerChart).fill(action));
  const tooLarge = largest.repeat(10);
  for (const end = performance.now() + TROUBLE_MS; performance.now() < end;) {
    await api.post('/documents', largest, 201);
    await api.post('/documents', tooLarge, 413);
  }
}

/** Each is owed 60 KB in every scan, which soon fills what the network holds. */
function stalledClients(api) {
  return misbehave(api, 'wordy', async (id) => {
    const sockets = Array.from({ length: STALLED_CLIENTS }, api.connect);
    let updates = 0;
    await Promise.all(
      sockets.map(async (socket) => {
        await once(socket.emit('watch', `phase:${id}`), 'update');
        socket.io.engine.transport.ws.pause();
        socket.on('update', () => updates++);
      }),
    );
    await sleep(2 * TROUBLE_MS);
    check(updates <= 2 * STALLED_CLIENTS, 'The clients went on reading');
    for (const socket of sockets) socket.io.engine.transport.ws.terminate();
  });
}

const TROUBLES = {
  calm: () => sleep(TROUBLE_MS),
  'endless-loop': (api) => misbehave(api, 'loop'),
  'message-flood': messageFlood,
  upload: uploads,
  'stalled-clients': stalledClients,
};

/** The bystander makes an entry in each scan, so the times in its journal are those of its scans. */
function worstLateness(scans, { name, fromMs, toMs }) {
  const [first, last] = [scans.findLastIndex((at) => at <= fromMs), scans.findIndex((at) => at >= toMs)];
  check(first >= 0 && last > first, `The bystander did not run all through ${name}`);
  const gaps = scans.slice(first + 1, last + 1).map((at, index) => at - scans[first + index]);
  return Math.max(...gaps) - TIMING.scanMs;
}

export default async function measure() {
  const api = await serve();
  await api.save(DOCUMENTS);
  const bystander = await api.start('bystander', 'bystander');
  await sleep(1_000);
  const spans = [];
  for (const [name, cause] of Object.entries(TROUBLES)) {
    const fromMs = Date.now();
    await cause(api);
    spans.push({ name, fromMs, toMs: Date.now() });
    await sleep(1_000);
  }
  const journal = await api.journal(bystander);
  await api.server.stop();
  const scans = journal.filter(({ type }) => type === 'message').map(({ at }) => Date.parse(at));
  const result = (name, value) => ({ name, value, unit: 'ms late at worst', target: TARGET_MS });
  const results = spans.map((span) => result(`isolation/${span.name}`, worstLateness(scans, span)));
  return [result('isolation', Math.max(...results.map(({ value }) => value))), ...results];
}
