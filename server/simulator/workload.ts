/** A seed's units, templates and recipes, admitted and planned as the library would. */
import { admit } from '../../engine/admission/index.ts';
import { API_VERSION, type Chart, type ChartStep, type Document, type Unit } from '../../engine/documents/model.ts';
import type { Planned } from '../host/host.ts';
import { compileBatch, compilePhase, compileUnit } from '../library/admission-worker.ts';
import type { Attempt } from '../library/unit-gate.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import { ChartAuthor, type Scripts } from './charts.ts';
import type { Random } from './random.ts';

export interface Workload {
  real: boolean;
  /** As one YAML file. */
  text: string;
  units: UnitVersion[];
  /** What the operator can make a run of. */
  menu: Planned[];
  scripts: Scripts;
}

/** How long `PV` takes to rise from 0 to 1. */
export const SWING_SECONDS = 9;

const SWING = `pv := READ('io.PV') + SCAN_SECONDS / ${SWING_SECONDS}; WRITE('io.PV', SEL(pv > 1, pv, 0.0));`;
const OUTPUT = { type: 'REAL', writable: true } as const;
const RULE = { unapproved: [] };

function unitDocument(random: Random, name: string, real: boolean, services: string[]): Unit {
  const replies = services.map((service) => [service, { after: random.pick([0, 0.05, 0.4, 1.5]) }] as const);
  const spec: Unit['spec'] = {
    class: 'vessel',
    controlModules: [{ name: 'io', tags: { A: OUTPUT, B: OUTPUT, PV: { type: 'REAL' } } }],
    cmRoles: { io: 'io' },
    services: services.map((service) => ({ name: service })),
  };
  if (random.chance(0.5))
    spec.safeStateChart = { initialStep: 'safe', steps: [{ name: 'safe', actionST: "WRITE('io.A', 0);" }] };
  // Nothing dials it: the simulator is the driver.
  if (real) spec.connection = { endpoint: 'opc.tcp://127.0.0.1:1', security: 'None', namespace: 'urn:simulator' };
  else spec.simulation = { modelST: SWING, services: Object.fromEntries(replies) };
  return { apiVersion: API_VERSION, kind: 'Unit', metadata: { name }, spec };
}

function inSequence(steps: ChartStep[]): Chart {
  const transitions = steps.slice(1).map(({ name }, index) => ({ from: steps[index]?.name ?? '', to: name }));
  return { initialStep: steps[0]?.name ?? '', steps, transitions };
}

function planned<Value>(attempt: Attempt<Value>): Value {
  if (!attempt.ok) throw new Error(`A generated document cannot be planned: ${attempt.message}`);
  return attempt.value;
}

export function generateWorkload(random: Random): Workload {
  const real = random.chance(0.6);
  const author = new ChartAuthor(random);
  const unitNames = random.times(2, 3, (index) => `unit${index}`);
  const phases = unitNames.map((unit, index) => ({ unit, template: author.template(`phase${index}`, unit) }));
  const marks = [...author.scripts.values()].flatMap((script) => script.marks);
  const services = marks.filter(({ type }) => type === 'call').map(({ label }) => label);
  const units = phases.map(({ unit, template }) => {
    const called = services.filter((service) => JSON.stringify(template).includes(`'${service}'`));
    return unitDocument(random, unit, real, called);
  });
  const recipes = random.times(1, 2, (index): Document => {
    const steps = random.times(2, 3, (place): ChartStep => {
      const { unit, template } = random.pick(phases);
      return { name: `p${place}`, unit, templateRef: { kind: 'PhaseTemplate', name: template.metadata.name } };
    });
    const spec = { procedure: inSequence(steps) };
    return { apiVersion: API_VERSION, kind: 'Recipe', metadata: { name: `recipe${index}` }, spec };
  });

  const json = (document: Document): string => JSON.stringify(document);
  const known = [...units, ...phases.map(({ template }) => template), ...recipes].map(json);
  const text = known.join('\n---\n');
  const error = admit([{ file: 'generated', text }]).problems.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`The generated ${error.document} is not admitted: ${error.message}`);

  const pins = JSON.stringify(unitNames.map((name) => ({ kind: 'Unit', name, version: 1 })));
  const versions = { templateVersion: 1, unitVersion: 1, pins };
  const lone = phases.map(({ unit, template }, index): Planned => {
    const own = known[index] ?? '';
    const plan = planned(compilePhase({ template: json(template), unit: own, units: [own], rule: RULE }));
    return { kind: 'phase', template: template.metadata.name, unit, ...versions, plan };
  });
  const batches = recipes.map(({ metadata: { name } }): Planned => {
    const { plan } = planned(compileBatch({ recipe: name, unit: null, known, parameters: {}, rule: RULE }));
    return { kind: 'batch', template: name, unit: '', ...versions, unitVersion: 0, plan };
  });
  return {
    real,
    text,
    units: units.map((unit) => compileUnit({ document: json(unit), version: 1, approved: true })),
    menu: [...lone, ...batches],
    scripts: author.scripts,
  };
}
