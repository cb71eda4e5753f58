/**
 * Runs that a release stored, each with the plan that it compiled. Every later build must finish them as they are,
 * so a fixture is never edited or made again.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { playScript, PhaseHost, VirtualPlant } from '../scenario/index.ts';
import { explainPhase } from './index.ts';

const folder = join(import.meta.dirname, 'fixtures');

it.each(readdirSync(folder))('%s is finished by this build', (file) => {
  const { plan, run, unit, tags, script } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const plant = new VirtualPlant([plan], [{ offers: [], ...unit }], {});
  for (const [path, value] of Object.entries(tags)) plant.set(path, value);
  const host = new PhaseHost(plan, { run, journal: [], changed: true }, plant);
  expect(host.status.sfcStatus.activeSteps.map(({ actionDone }) => actionDone)).toContain(false);
  expect(explainPhase(plan, run, plant)).toHaveLength((run.transitional ?? run).position.active.length);
  expect(playScript(host, script)).toBeNull();
  expect(host.run.state).toBe('Complete');
});
