/** All of a server but its ways in, in this process: on the real clock, and a real store in a temporary folder. */
import { destination, pino } from 'pino';
import product from './product.mjs';

const { openSqliteStore, phaseTarget, Site, systemClock, temporaryFolder, TIMING, verifyChains } = product;

/** Saves the documents, given as YAML. `close` stops it and closes the store. */
export async function openSite(documents, data = temporaryFolder()) {
  const store = await openSqliteStore(data);
  const log = pino({ level: 'warn' }, destination(2));
  const site = new Site({ store, clock: systemClock, log, thresholds: TIMING });
  await site.start();
  if (documents) await site.library.save([{ file: 'bench.yaml', text: documents }], 'author');
  return { site, data, close: () => site.stop().then(() => store.close()) };
}

/** Gives the id of a new, Idle phase. `planned` is from `site.library.planPhase`. */
export async function createPhase(site, planned, parameters = {}) {
  const { view } = await site.host.create({ ...planned, lotId: null, parameters, actor: 'operator' }, phaseTarget);
  return view.id;
}

export async function commandPhase(site, id, command) {
  const { verdict } = await site.host.request(phaseTarget(id), { kind: 'command', command, actor: 'operator' });
  if (!verdict.ok) throw new Error(`${command} was refused: ${verdict.message}`);
}

export async function checkChains(store) {
  const { faults, ...counts } = await verifyChains(store.reads);
  if (faults.length > 0) throw new Error(`The chains do not verify: ${faults.join('; ')}`);
  return counts;
}
