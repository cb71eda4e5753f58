/** The demo has no laboratory system, so this stands in for one, and a newcomer's batch can finish. */
import { phaseTarget } from './host/targets.ts';
import { awaitedResults } from './records/live.ts';
import type { Site } from './site.ts';

export const DEMO_RECIPE = 'buffered-product';
const ASSAY = { name: 'assay', value: 96.5, unit: '%' };
/** Long enough to see the batch wait, and to send a result of one's own. */
const ANALYSIS_MS = 15_000;
const LOOK_MS = 1_000;

function analyse({ host, plant, clock, log }: Site): void {
  const due = awaitedResults(host).filter(
    ({ name, askedAt, plantUnit }) =>
      name === ASSAY.name &&
      clock.now().wallMs - Date.parse(askedAt) >= ANALYSIS_MS &&
      plant.unit(plantUnit)?.version.plan.simulated,
  );
  const ofRecipe = new Set(
    [...host.runs()].flatMap(({ origin }) => (origin.template === DEMO_RECIPE ? origin.id : [])),
  );
  for (const { batch, phase, min, max, unit } of due) {
    if (!ofRecipe.has(batch ?? '') || unit !== ASSAY.unit || ASSAY.value < min || ASSAY.value > max) continue;
    const provenance = { system: 'Demo laboratory', simulated: true };
    host
      .request(phaseTarget(phase), { kind: 'result', actor: 'demo laboratory', ...ASSAY, provenance })
      .catch((error: unknown) => log.warn({ err: error }, 'The demo laboratory could not deliver its result'));
  }
}

/** Returns the function that closes it. */
export function openDemoLab(site: Site): () => void {
  let cancel: () => void;
  const lookSoon = (): void => {
    cancel = site.clock.after(LOOK_MS, () => {
      lookSoon();
      if (!site.host.outage && (site.cluster?.isMine('demo-lab', 'engine') ?? true)) analyse(site);
    });
  };
  lookSoon();
  return () => cancel();
}
