/** How long a step change takes from its scan, through its commit, to each of 200 sockets that watch the phase. */
import { deepStrictEqual } from 'node:assert';
import { once } from 'node:events';
import { bareUnit, documentOf, serve } from './support/served.mjs';
import { percentile } from './support/statistics.mjs';

const CLIENTS = 200;
const STALLED = 50;
const STEPS = Array.from({ length: 60 }, (_, index) => `s${index}`);
/** What a page watches besides its phase. */
const OTHER_TOPICS = ['alarm-summary', 'prompts', 'units'];
/** They make a view so large that a connection which is not read is full in seconds. */
const NOTES = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`note${index}`, 'x'.repeat(60_000)]));

/** Each step but the last takes two scans. */
function template(name, parameters) {
  const steps = [...STEPS, 'end'].map((step) => ({ name: step }));
  const transitions = STEPS.map((from, at) => ({ from, to: steps[at + 1].name, conditionST: `${from}.T >= 0.15` }));
  return documentOf('PhaseTemplate', name, { parameters, actionChart: { initialStep: STEPS[0], steps, transitions } });
}

const DOCUMENTS = [
  ...['first', 'second', 'third'].map(bareUnit),
  template('walk', []),
  template(
    'bulky',
    Object.keys(NOTES).map((name) => ({ name, type: 'STRING' })),
  ),
];

function connectMany(api, count) {
  const connect = async () => {
    const socket = api.connect();
    await once(socket, 'heartbeat');
    return socket;
  };
  return Promise.all(Array.from({ length: count }, connect));
}

/** Resolves with the first value. `seen` gives when each step was first shown, once the phase is Complete. */
function follow(socket, id) {
  const shownMs = new Map();
  return new Promise((watching) => {
    const seen = new Promise((resolve, reject) => {
      socket.on('disconnect', (cause) => reject(new Error(`A socket was closed: ${cause}`)));
      socket.on('update', (topic, { status }) => {
        if (topic !== `phase:${id}`) return;
        watching({ seen });
        for (const { name } of status.sfcStatus.activeSteps) if (!shownMs.has(name)) shownMs.set(name, Date.now());
        if (status.state === 'Complete') resolve(shownMs);
      });
    });
    socket.emit('watch', `phase:${id}`);
  });
}

/** A step's journal entry has the time of the scan that entered it, on this machine's clock. */
async function delaysMs(api, sockets, unit) {
  const { id } = await api.post('/phases', { template: 'walk', unit });
  const followers = await Promise.all(sockets.map((socket) => follow(socket, id)));
  await api.command(id, 'Start');
  const shown = await Promise.all(followers.map(({ seen }) => seen));
  const items = await api.journal(id);
  const enteredMs = new Map(items.filter(({ type }) => type === 'step').map(({ step, at }) => [step, Date.parse(at)]));
  deepStrictEqual([...enteredMs.keys()], [...STEPS, 'end']);
  return shown.flatMap((shownMs) => {
    deepStrictEqual([...shownMs.keys()].slice(0, STEPS.length), STEPS, 'A client missed a step');
    return STEPS.map((step) => shownMs.get(step) - enteredMs.get(step));
  });
}

async function stall(api, unit) {
  const { id } = await api.post('/phases', { template: 'bulky', unit, parameters: NOTES });
  const sockets = await connectMany(api, STALLED);
  await Promise.all(sockets.map((socket) => follow(socket, id)));
  for (const socket of sockets) socket.io.engine.transport.ws.pause();
  await api.command(id, 'Start');
}

export default async function measure() {
  const api = await serve();
  await api.save(DOCUMENTS);
  const sockets = await connectMany(api, CLIENTS);
  for (const socket of sockets) for (const topic of OTHER_TOPICS) socket.emit('watch', topic);
  const alone = await delaysMs(api, sockets, 'first');
  await stall(api, 'second');
  const besideStalled = await delaysMs(api, sockets, 'third');
  return [
    { name: 'fan-out', value: percentile(alone, 99), unit: 'ms at p99', target: 100 },
    { name: 'fan-out/p50', value: percentile(alone, 50), unit: 'ms' },
    { name: 'fan-out/beside-stalled', value: percentile(besideStalled, 99), unit: 'ms at p99', target: 100 },
  ];
}
