/** Lists that come from the runs in memory, as last committed. */
import type { Host } from '../host/host.ts';
import type { Shown } from '../host/hosted-run.ts';
import { batchSummary, describeWaits } from '../host/summaries.ts';
import type { PlantUnit } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { AwaitedItem, BatchSummary, OfPhase, PromptItem, UnitView } from '../protocol/index.ts';
import { DORMANT_STATES } from '../store/run-writes.ts';
import { ofPhase } from './of-phase.ts';

function promptId(phase: string, number: number): string {
  return `${phase}-prompt-${number}`;
}

export function parsePromptId(id: string): { phase: string; number: number } | undefined {
  const [, phase, number] = /^(.+)-prompt-([1-9]\d{0,14})$/.exec(id) ?? [];
  return phase === undefined ? undefined : { phase, number: Number(number) };
}

function oldestFirst<Item extends { askedAt: string }>(
  host: Host,
  of: (phase: NonNullable<Shown['phase']>) => Item[],
): (Item & OfPhase)[] {
  const items = [...host.runs()].flatMap(({ origin, committed }) => {
    const phase = committed?.shown.phase;
    if (!phase) return [];
    const place = { path: phase.path, phaseTemplate: phase.template, phaseUnit: phase.unit };
    return of(phase).map((item) => ({
      ...item,
      ...ofPhase({ ...origin, runId: origin.id, runKind: origin.kind, ...place }),
    }));
  });
  return items.sort((a, b) => Date.parse(a.askedAt) - Date.parse(b.askedAt));
}

export function openPrompts(host: Host): PromptItem[] {
  return oldestFirst(host, (phase) => phase.prompts).map((prompt) => ({
    id: promptId(prompt.phase, prompt.number),
    ...prompt,
  }));
}

export function awaitedResults(host: Host): AwaitedItem[] {
  return oldestFirst(host, (phase) => phase.awaitedResults);
}

/** Those that have started and not ended, oldest first. */
export function liveBatches(host: Host): BatchSummary[] {
  const batches = [...host.runs()].flatMap(({ origin, committed }) => {
    const headline = committed?.shown.headline;
    if (origin.kind !== 'batch' || !headline || DORMANT_STATES.includes(headline.state)) return [];
    return batchSummary(origin, headline, host.waitsOf(origin.id, headline));
  });
  return batches.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

export function unitView({ ownership }: Host, plant: Plant, { version, fault }: PlantUnit): UnitView {
  const { name, simulated, tags } = version.plan;
  return {
    name,
    class: version.class,
    description: version.description,
    simulated,
    link: plant.link(name),
    roles: version.roles,
    tags: tags.map((tag) => plant.show(tag)),
    fault,
    owner: ownership.ownerOf(name) ?? null,
    queue: ownership.queueFor(name).map((run) => ({ ...run, message: describeWaits(ownership.waitsOf(run.id)) })),
  };
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

export function unitViews(host: Host, plant: Plant): UnitView[] {
  const views = plant.units().map((unit) => unitView(host, plant, unit));
  return views.sort((a, b) => BY_NAME.compare(a.name, b.name));
}
