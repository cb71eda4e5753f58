/** One driver for the engine's tests: a phase's `spec` in YAML, and a scenario's script. */
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { admit } from '../../admission/index.ts';
import { playScript, setUp } from '../../scenario/index.ts';

function documentText(kind, name, spec) {
  return stringify({ apiVersion: 'phaseline/v1', kind, metadata: { name }, spec });
}

/** The admitted documents. `setting` is a scenario's, but for `units`, which gives unit specs by name. */
export function stageOf(phase, { units = {}, ...setting } = {}) {
  const texts = [
    documentText('PhaseTemplate', 'subject', parse(phase)),
    ...Object.entries(units).map(([name, spec]) => documentText('Unit', name, parse(spec as string))),
  ];
  const { problems, documents } = admit([{ file: 'test.yaml', text: texts.join('---\n') }]);
  expect(problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
  const [template, ...unitDocuments] = documents.map(({ document }) => document);
  return { phase: template, units: unitDocuments, setting };
}

/** An Idle run of the phase. */
export function hostOf(phase, setting = {}, options = {}) {
  const stage = stageOf(phase, setting);
  const host = setUp(stage.phase, stage.units, stage.setting, options);
  if (!host.ok) throw new Error(host.message);
  return host.value;
}

/** Plays the script twice, once with the run passed through JSON after every input, and gives the journal. */
export function expectScript(phase, script, setting = {}) {
  const [direct, stored] = [false, true].map((throughJson) => {
    const host = hostOf(phase, setting, { throughJson });
    expect(playScript(host, parse(script))).toBeNull();
    return host.journal;
  });
  expect(stored).toEqual(direct);
  return direct!;
}
