/** Lists that come from the runs in memory, as last committed. */
import type { PhaseStatus } from '../../engine/phase/status-types.ts';
import type { Host } from '../host/host.ts';
import type { PlantUnit } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { AwaitedItem, PromptItem, UnitView } from '../protocol/index.ts';

type OfPhase = Pick<AwaitedItem, 'phase' | 'template' | 'plantUnit'>;

export function promptId(phase: string, number: number): string {
  return `${phase}-prompt-${number}`;
}

export function parsePromptId(id: string): { phase: string; number: number } | undefined {
  const [, phase, number] = /^(.+)-prompt-([1-9]\d{0,14})$/.exec(id) ?? [];
  return phase === undefined ? undefined : { phase, number: Number(number) };
}

function oldestFirst<Item extends { askedAt: string }>(
  host: Host,
  of: (status: PhaseStatus) => Item[],
): (Item & OfPhase)[] {
  const items = [...host.runs()].flatMap(({ origin, shown }) =>
    (shown ? of(shown) : []).map((item) => ({
      ...item,
      phase: origin.id,
      template: origin.template,
      plantUnit: origin.unit,
    })),
  );
  return items.sort((a, b) => Date.parse(a.askedAt) - Date.parse(b.askedAt));
}

export function openPrompts(host: Host): PromptItem[] {
  return oldestFirst(host, (status) => status.prompts).map((prompt) => ({
    id: promptId(prompt.phase, prompt.number),
    ...prompt,
  }));
}

export function awaitedResults(host: Host): AwaitedItem[] {
  return oldestFirst(host, (status) => status.awaitedResults);
}

export async function unitView(host: Host, plant: Plant, { version, fault }: PlantUnit): Promise<UnitView> {
  const { name, simulated, tags } = version.plan;
  return {
    name,
    class: version.class,
    description: version.description,
    simulated,
    roles: version.roles,
    tags: tags.map((tag) => plant.show(tag)),
    fault,
    owner: await host.ownerOf(name),
  };
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

export async function unitViews(host: Host, plant: Plant): Promise<UnitView[]> {
  const views = await Promise.all(plant.units().map((unit) => unitView(host, plant, unit)));
  return views.sort((a, b) => BY_NAME.compare(a.name, b.name));
}
