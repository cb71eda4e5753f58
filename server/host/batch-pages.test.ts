import { expect, test } from 'vitest';
import { forbid } from '../testing/places.ts';
import { Rig } from '../testing/rig.ts';

function recipeOf(phases: string[]): string {
  const steps = phases.map((name, index) => ({ name: `s${index}`, templateRef: { kind: 'PhaseTemplate', name } }));
  const transitions = steps.slice(1).map(({ name }, index) => ({ from: `s${index}`, to: name }));
  const spec = { procedure: { initialStep: 's0', steps, transitions } };
  return JSON.stringify({ apiVersion: 'phaseline/v1', kind: 'Recipe', metadata: { name: 'long' }, spec });
}

const NOTE = `{ apiVersion: phaseline/v1, kind: PhaseTemplate, metadata: { name: note },
  spec: { actionChart: { initialStep: say, steps: [{ name: say, actionST: "MESSAGE('noted');" }] } } }`;

test('a long batch does not write its past again, and has all of it after a crash and none after a Reset', async () => {
  const rig = await Rig.open();
  const notes = (count: number) => Array.from({ length: count }, () => 'note');
  await rig.save(`${NOTE}\n---\n${recipeOf([...notes(198), 'weigh', ...notes(110), 'assay'])}`);
  const id = await rig.startBatch('long', 'bench');
  await rig.pass(1_000);
  await rig.answer(`${id}.s198`, 4);
  await rig.pass(3_000);
  const { status } = await rig.batch(id);
  expect(status).toMatchObject({ phasesDone: 309, outputs: { 's198.weight': 4 } });
  await rig.crash(0);
  expect((await rig.batch(id)).status.children.slice(0, 309)).toEqual(status.children.slice(0, 309));

  forbid(rig.place, 'update', 'runPages');
  await rig.deliver(id, 7);
  await rig.pass(200);
  expect([...rig.site.host.runs()]).toEqual([]);
  expect((await rig.batch(id)).status.outputs).toEqual({ 's198.weight': 4, 's309.ph': 7 });
  await rig.commandBatch(id, 'Reset');
  await rig.pass(200);
  expect((await rig.batch(id)).status).toMatchObject({ state: 'Idle', phasesDone: 0 });
  expect(rig.sql('select page from runPages')).toEqual([]);
});
