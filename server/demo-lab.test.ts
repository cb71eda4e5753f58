import { expect, test } from 'vitest';
import { openDemoLab } from './demo-lab.ts';
import { Rig } from './testing/rig.ts';

const SAMPLE = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: sample }
spec:
  outputs: [{ name: found, type: REAL }]
  actionChart: { initialStep: wait, steps: [{ name: wait, actionST: "found := AWAIT_RESULT('assay', 0, 110, '%');" }] }`;

const unit = (name) =>
  `{ apiVersion: phaseline/v1, kind: Unit, metadata: { name: ${name} }, spec: { class: bench, simulation: {} } }`;

const recipe = (name) => `
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: ${name} }
spec:
  procedure: { initialStep: lab, steps: [{ name: lab, templateRef: { kind: PhaseTemplate, name: sample } }] }`;

test("the demo's laboratory answers the demo recipe after a while, and no other", async () => {
  const rig = await Rig.open();
  await rig.save([SAMPLE, unit('one'), unit('two'), recipe('buffered-product'), recipe('own')].join('\n---\n'));
  const [demo, own] = [await rig.startBatch('buffered-product', 'one'), await rig.startBatch('own', 'two')];
  openDemoLab(rig.site);
  await rig.pass(14_000);
  expect((await rig.batch(demo)).state).toBe('Running');
  await rig.pass(3_000);
  expect((await rig.batch(demo)).status).toMatchObject({ state: 'Complete', outputs: { 'lab.found': 96.5 } });
  expect(await rig.journal(demo, 'result')).toMatchObject([{ provenance: { simulated: true } }]);
  expect((await rig.batch(own)).state).toBe('Running');
});
