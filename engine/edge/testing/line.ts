/** One driver for phases and batches on real equipment: a plant, a link that can be cut, and an edge runtime's hold. */
import { planBatch, planPhase, planUnit } from '../../admission/index.ts';
import { advanceBatch, batchStatus, claimOf, createBatch, currentPhase } from '../../batch/index.ts';
import { documentsOf, inRow } from '../../batch/testing/floor.ts';
import { copyOf } from '../../copy.ts';
import { advance, createRun, phaseStatus } from '../../phase/index.ts';
import { accepted } from '../../testing/accepted.ts';
import { advanceLocalHold, armingOf, chartsOf, startLocalHold } from '../index.ts';

export const SIGNATURE = { user: 'operator', fullName: 'Operator', at: '', meaning: 'Test', hash: '' };

export const oneStep = (actionST) => inRow({ name: 'only', actionST });

const output = (type, more = {}) => ({ type, writable: true, ...more });
const connection = { endpoint: 'opc.tcp://plc:4840', namespace: 'urn:test', edge: { name: 'line' } };
export const UNITS = {
  'Unit/tank': {
    class: 'tank',
    connection,
    controlModules: [
      { name: 'inlet', tags: { CMD: output('BOOL'), SP: output('REAL'), PULSE: output('BOOL', { momentary: true }) } },
      { name: 'level', tags: { PV: { type: 'REAL' }, HH: { type: 'BOOL' } } },
    ],
    cmRoles: { inlet: 'inlet', level: 'level', feed: 'store/pump' },
    services: [{ name: 'flush' }, { name: 'dose', mtp: { parameters: { litres: { type: 'REAL' } } } }],
    safeStateChart: oneStep("WRITE('inlet.CMD', FALSE); WRITE('inlet.SP', 0);"),
  },
  'Unit/store': {
    class: 'store',
    connection,
    controlModules: [{ name: 'pump', tags: { RUN: output('BOOL') } }],
    safeStateChart: oneStep("WRITE('pump.RUN', FALSE);"),
  },
};

/** Opens the inlet until the level is 50. `step` adds to the step that does so. */
export function fill(spec = {}, step = {}) {
  return {
    cmRoles: ['inlet', 'level'],
    timeoutSeconds: 36_000,
    actionChart: {
      initialStep: 'fill',
      steps: [
        { name: 'fill', actionST: "WRITE('inlet.CMD', TRUE);", pausePoint: true, ...step },
        { name: 'shut', actionST: "WRITE('inlet.CMD', FALSE);" },
        { name: 'trip', actionST: "WRITE('inlet.CMD', FALSE);" },
      ],
      transitions: [
        { from: 'fill', to: 'shut', conditionST: "READ('level.PV') >= 50" },
        { from: 'fill', to: 'trip', conditionST: "READ('level.HH')", interlock: true, priority: -1 },
      ],
    },
    holdingChart: oneStep("WRITE('inlet.CMD', FALSE); MESSAGE('Shut');"),
    restartingChart: oneStep("WRITE('inlet.CMD', TRUE);"),
    ...spec,
  };
}

export class Line {
  nowMs = 1_000_000;
  tags = new Map();
  /** The starts of the addresses that cannot be reached. */
  dead = [];
  session = 'first';
  isApart = false;
  journal = [];
  /** Every effect of the server's. */
  sent = [];
  holds = 0;
  /** While set, the server's writes and reads are under way until the test answers them. */
  slow = false;

  /** A started phase, or with `phases` a batch that runs it that many times, as `p0`, `p1` and so on. */
  constructor(phase, { phases = 0, parameters = {}, units = UNITS } = {}) {
    const steps = Array.from({ length: phases }, (_, index) => ({ name: `p${index}`, phase: 'fill', unit: 'tank' }));
    const recipe = phases > 0 && { 'Recipe/lot': { procedure: inRow(...steps) } };
    const documents = documentsOf({ 'PhaseTemplate/fill': phase, ...units, ...recipe });
    const [template, tank, store, lot] = documents;
    this.units = [tank, store].map(planUnit);
    for (const { address, initial } of this.units.flatMap(({ tags }) => tags)) this.tags.set(address, initial);
    this.isBatch = phases > 0;
    this.plan = accepted(
      lot ? planBatch(lot, documents, { unit: 'tank' }) : planPhase(template, { unit: tank, units: [store] }),
    );
    this.run = accepted((lot ? createBatch : createRun)(this.plan, parameters, 'operator', this.world)).run;
    this.command('Start');
    if (lot) this.apply({ kind: 'granted', unit: claimOf(this.plan, this.run).options[0].unit });
  }

  read = (address) =>
    this.dead.some((start) => address.startsWith(start))
      ? { good: false, reason: 'no connection' }
      : { good: true, value: this.tags.get(address) };

  get world() {
    const links = {
      session: () => this.session,
      apart: () => (this.isApart ? { cause: 'line does not answer', partitionMs: 5_000 } : undefined),
    };
    return { wallMs: this.nowMs, monotonicMs: this.nowMs, tags: { read: this.read }, links };
  }

  get status() {
    return (this.isBatch ? batchStatus : phaseStatus)(this.plan, this.run, this.world.tags);
  }

  get phase() {
    return this.isBatch ? currentPhase(this.plan, this.run) : { path: null, plan: this.plan, run: this.run };
  }

  get alarms() {
    return this.entries('alarm').map(({ kind }) => kind);
  }

  get inlet() {
    return this.tags.get('tank/inlet.CMD');
  }

  entries(type) {
    return this.journal.filter((entry) => entry.type === type);
  }

  write({ seq, address, value }) {
    const { good, reason } = this.read(address);
    if (good) this.tags.set(address, value);
    return { kind: 'write-done', seq, failure: reason };
  }

  apply(input) {
    const advanced = (this.isBatch ? advanceBatch : advance)(this.plan, this.run, input, this.world);
    this.run = copyOf(this.run);
    if (advanced.changed) this.stored = copyOf(this.run);
    this.journal.push(...advanced.journal);
    this.sent.push(...advanced.effects);
    for (const effect of this.slow ? [] : advanced.effects) {
      const { kind, seq, addresses } = effect;
      if (kind === 'write')
        this.apply(this.isApart ? { kind: 'write-done', seq, failure: 'apart' } : this.write(effect));
      if (kind === 'read') this.apply({ kind: 'read-done', seq, readings: addresses.map(this.read) });
    }
    return advanced.verdict;
  }

  command(command, more = {}) {
    return this.apply({ kind: 'command', command, actor: 'operator', ...more });
  }

  pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      this.nowMs += 1_000;
      this.apply({ kind: 'scan' });
    }
    return this;
  }

  /** The server dies, and comes back with only what it had stored. */
  outage(seconds) {
    const scannedUntil = { wallMs: this.nowMs, monotonicMs: this.nowMs };
    this.nowMs += seconds * 1_000;
    this.run = copyOf(this.stored);
    this.apply({ kind: 'recover', scannedUntil });
    return this;
  }

  cut() {
    const { plan, run, path } = this.phase;
    this.armed = copyOf({ path, units: plan.equipment.units, arming: armingOf(plan, run, plan.equipment.units) });
    this.isApart = true;
    return this;
  }

  /**
   * The runtime's whole local hold, or the rest of a `stored` one, on a clock of its own. With `crashes` it dies after
   * each write has gone out.
   */
  localHold({ crashes = false, stored = null } = {}) {
    const { path, units, arming } = this.armed;
    let edgeMs = this.nowMs;
    const world = () => ({ wallMs: edgeMs, monotonicMs: edgeMs, tags: { read: this.read } });
    const owned = this.units.filter(({ name }) => units.includes(name));
    let { hold, effects, done } = stored
      ? { hold: stored, ...advanceLocalHold(stored, { kind: 'recover' }, world()) }
      : startLocalHold(arming, owned, world());
    const cutShort = new Set();
    this.edgeWrites = [];
    while (!done) {
      const effect = effects.shift();
      let input = effect ? this.write(effect) : { kind: 'scan' };
      if (!effect) edgeMs += 1_000;
      else if (!input.failure) this.edgeWrites.push([effect.address, (edgeMs - this.nowMs) / 1_000]);
      if (effect && crashes && !cutShort.has(effect.address)) {
        cutShort.add(effect.address);
        [input, effects, edgeMs] = [{ kind: 'recover' }, [], edgeMs + 90_000];
      }
      hold = copyOf(hold);
      const advanced = advanceLocalHold(hold, input, world());
      [effects, done] = [[...effects, ...advanced.effects], advanced.done];
    }
    const [startedAt, endedAt] = [this.nowMs, edgeMs].map((ms) => new Date(ms).toISOString());
    return { id: `hold-${++this.holds}`, edge: 'line', path, startedAt, endedAt, charts: chartsOf(hold) };
  }

  mend(hold) {
    if (hold) this.apply({ kind: 'local-hold', hold });
    this.isApart = false;
    this.apply({ kind: 'scan' });
    return this;
  }

  /** A whole partition, with its local hold. */
  partition(seconds) {
    const hold = this.cut().localHold();
    return this.pass(seconds).mend(hold);
  }
}
