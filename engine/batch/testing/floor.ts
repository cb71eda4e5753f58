/** One driver for the batch tests: several batches on shared units, each passed through JSON after every input. */
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { admit, planBatch } from '../../admission/index.ts';
import { arbitrate } from '../../arbitration/index.ts';
import { advanceBatch, batchStatus, claimOf, createBatch } from '../index.ts';

const SIGNATURE = { user: 'operator', fullName: 'Operator', at: '', meaning: 'Test', hash: '' };

/** Specs by `Kind/name`, in YAML or as data. */
export function documentsOf(specs) {
  const texts = Object.entries(specs).map(([key, spec]) => {
    const [kind, name] = key.split('/');
    const data = typeof spec === 'string' ? parse(spec) : spec;
    return stringify({ apiVersion: 'phaseline/v1', kind, metadata: { name }, spec: data });
  });
  const { problems, documents } = admit([{ file: 'test.yaml', text: texts.join('---\n') }]);
  expect(problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
  return documents.map(({ document }) => document);
}

/** A chart that runs these steps in a row. A step's `phase` is the name of its phase template. */
export function inRow(...steps) {
  return {
    initialStep: steps[0].name,
    steps: steps.map(({ phase, ...step }) => ({
      ...step,
      ...(phase && { templateRef: { kind: 'PhaseTemplate', name: phase } }),
    })),
    transitions: steps.slice(1).map(({ name }, index) => ({ from: steps[index].name, to: name })),
  };
}

/** A phase of one step. */
export function doing(actionST, spec = {}) {
  return { ...spec, actionChart: { initialStep: 'work', steps: [{ name: 'work', actionST }] } };
}

class Batch {
  journal = [];
  /** Effects that wait to be confirmed. */
  underWay = [];

  constructor(floor, plan, created) {
    Object.assign(this, { floor, plan, run: created.run, id: `batch-${floor.batches.length}` });
    this.journal.push(...created.journal);
  }

  get status() {
    return batchStatus(this.plan, this.run, this.floor.world.tags);
  }

  /** The state of each element by its path. */
  get states() {
    const all = (elements) => elements.flatMap(({ path, state, children }) => [[path, state], ...all(children)]);
    return Object.fromEntries(all(this.status.children));
  }

  texts(type) {
    return this.journal.filter((entry) => entry.type === type).map(({ text }) => text);
  }

  apply(input) {
    const { journal, effects, verdict } = advanceBatch(this.plan, this.run, input, this.floor.world);
    this.run = JSON.parse(JSON.stringify(this.run));
    this.journal.push(...journal);
    this.underWay.push(...effects);
    if (!this.floor.slow) this.confirm();
    return verdict;
  }

  confirm() {
    for (const { kind, seq, address, value } of this.underWay.splice(0)) {
      if (kind === 'write') this.floor.tags.set(address, value);
      this.apply({ kind: kind === 'write' ? 'write-done' : 'call-done', seq });
    }
  }

  ask(request) {
    const verdict = this.apply({ actor: 'operator', signature: SIGNATURE, ...request });
    this.floor.arbitrate();
    return verdict;
  }

  command(command) {
    const verdict = this.ask({ kind: 'command', command });
    if (!verdict.ok) throw new Error(verdict.message);
    return this;
  }
}

export class Floor {
  batches = [];
  tags = new Map();
  /** Effects wait for `confirm`. */
  slow = false;
  world = {
    wallMs: Date.UTC(2000, 0, 1),
    monotonicMs: 0,
    tags: { read: (address) => ({ good: true, value: this.tags.get(address) ?? false }) },
  };

  constructor(specs?) {
    this.documents = specs ? documentsOf(specs) : [];
  }

  /** Without `unit` there is no equipment. */
  tryCreate(recipe, { unit, parameters = {} } = {}) {
    const document = this.documents.find(({ kind, metadata }) => kind === 'Recipe' && metadata.name === recipe);
    const plan = planBatch(document, this.documents, unit === undefined ? null : { unit });
    const created = plan.ok ? createBatch(plan.value, parameters, 'operator', this.world) : plan;
    if (!created.ok) return created;
    return { ok: true, value: this.adopt(JSON.parse(JSON.stringify(plan.value)), created.value) };
  }

  adopt(plan, { run, journal = [] }) {
    this.batches.push(new Batch(this, plan, { run, journal }));
    return this.batches.at(-1);
  }

  create(recipe, setting) {
    const created = this.tryCreate(recipe, setting);
    if (!created.ok) throw new Error(created.message);
    return created.value;
  }

  start(recipe, setting) {
    return this.create(recipe, setting).command('Start');
  }

  arbitrate() {
    for (;;) {
      const { rulings } = arbitrate(this.batches.map(({ id, plan, run }) => ({ id, ...claimOf(plan, run) })));
      if (rulings.size === 0) return;
      for (const batch of this.batches) if (rulings.has(batch.id)) batch.apply(rulings.get(batch.id));
    }
  }

  pass(seconds, stepMs = 500) {
    for (let ms = 0; ms < seconds * 1_000; ms += stepMs) {
      this.world.wallMs += stepMs;
      this.world.monotonicMs += stepMs;
      for (const batch of this.batches) batch.apply({ kind: 'scan' });
      this.arbitrate();
    }
  }

  outage(seconds) {
    const scannedUntil = { wallMs: this.world.wallMs, monotonicMs: this.world.monotonicMs };
    this.world.wallMs += seconds * 1_000;
    this.world.monotonicMs = 0;
    for (const batch of this.batches) {
      batch.underWay = [];
      batch.apply({ kind: 'recover', scannedUntil });
    }
    this.arbitrate();
  }
}
