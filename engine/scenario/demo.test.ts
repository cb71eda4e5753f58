import { expect, it } from 'vitest';
import { elementsOf } from './elements.ts';
import { perform, setUp, subjectOf } from './index.ts';
import { admitFolder } from './testing/folders.ts';

const documents = admitFolder('examples').documents.map(({ document }) => document!);
const FEEDS = ['water', 'dosing', 'drain', 'XV103', 'reactor-1/inlet', 'reactor-1/active', 'reactor-1/drain'];
const ANSWERS = { acknowledge: true, text: 'S-1', value: 100 };

/** Runs the demo with everything answered at once. `meddle` is called before every scan. */
function runDemo(meddle = (_host) => {}) {
  const host = setUp(subjectOf({ recipe: 'buffered-product' }, documents), documents, { unit: 'mixer-1' }).value;
  const act = (verb) => expect(perform(host, verb)).toMatchObject({ ok: true });
  act({ command: 'Start' });
  act({ deliver: { name: 'assay', value: 96.5, unit: '%' } });
  for (let scan = 0; scan < 5_000 && host.run.state === 'Running'; scan++) {
    meddle(host);
    for (let prompt; (prompt = host.status.prompts[0]);) act({ answer: ANSWERS[prompt.form] });
    act({ advance: 0.1 });
  }
  return host;
}

it('the demo uses every level, takes about three minutes, and frees the mixer at about the half', () => {
  const { status, journal } = runDemo();
  const secondsTo = (at) => (Date.parse(at) - Date.parse(status.startedAt)) / 1_000;
  const freed = journal.find((entry) => entry.type === 'units' && entry.released.includes('mixer-1'));
  expect(status.state).toBe('Complete');
  expect(new Set(elementsOf(status).map(({ level }) => level)).size).toBe(4);
  expect(Math.abs(secondsTo(status.endedAt) - 180)).toBeLessThan(10);
  expect(Math.abs(secondsTo(freed.at) - 90)).toBeLessThan(10);
});

it('a Hold and a Restart in every step of the demo stop all flows, and make the same product', () => {
  const plain = runDemo().status.outputs;
  const visited = new Set();
  const { status, journal } = runDemo((host) => {
    const place = [host.phase.path, ...host.phase.run.position.active.map(({ id }) => id)].join();
    if (visited.has(place)) return;
    visited.add(place);
    perform(host, { command: 'Hold' });
    perform(host, { advance: 20 });
    expect(host.run.state).toBe('Held');
    expect(FEEDS.filter((feed) => host.plant.valueOf(`${feed}.CMD`) !== false)).toEqual([]);
    perform(host, { command: 'Restart' });
  });
  expect(visited.size).toBeGreaterThan(10);
  expect(status.state).toBe('Complete');
  expect(journal.filter(({ type }) => type === 'alarm')).toEqual([]);
  const differing = Object.entries(plain).filter(([name, value]) =>
    typeof value === 'number' ? !(Math.abs(status.outputs[name] / value - 1) < 0.02) : status.outputs[name] !== value,
  );
  expect(differing).toEqual([]);
});
