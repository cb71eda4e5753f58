/** Everything that goes no further until someone acts, the abnormal first. */
import type { PhaseState } from '../../../engine/documents/model.ts';
import type { AlarmItem, AlarmSummary, BatchSummary, PromptItem, UnitView } from '../../../server/protocol/index.ts';
import { showCause } from '../../ui/show.ts';
import { batchAddress, runAddress } from '../batch/addresses.ts';

export interface Need {
  key: string;
  href: string;
  mark:
    | { alarm: AlarmItem }
    | { state: PhaseState }
    | { call: 'Alarms' | 'Fault' | 'Link' | 'Prompt' | 'Advance' | 'Result' };
  unit: string;
  lotId?: string | null;
  text: string;
  since?: string;
}

export interface PlantNow {
  alarms: AlarmSummary;
  units: UnitView[];
  batches: BatchSummary[];
  prompts: PromptItem[];
}

/** A flood of alarms must not push the prompts off the page. */
const ALARMS_NAMED = 3;

export function needsOf({ alarms, units, batches, prompts }: PlantNow): Need[] {
  return [
    ...alarmNeeds(alarms),
    ...batches.flatMap(haltedBatch),
    ...units.flatMap(unitNeeds),
    ...linkNeeds(units),
    ...prompts.map(promptNeed),
    ...batches.flatMap(waitingBatch),
  ];
}

function alarmNeeds({ first, unacknowledged }: AlarmSummary): Need[] {
  const named = first.filter(({ acknowledgedAt }) => !acknowledgedAt).slice(0, ALARMS_NAMED);
  const needs = named.map((alarm): Need => {
    const { id, plantUnit: unit, lotId, text, raisedAt: since } = alarm;
    return { key: `alarm ${id}`, href: '/alarms', mark: { alarm }, unit, lotId, text, since };
  });
  const others = unacknowledged - named.length;
  if (others <= 0) return needs;
  const text = `${others} more to acknowledge`;
  return [...needs, { key: 'alarms', href: '/alarms', mark: { call: 'Alarms' }, unit: '', text }];
}

function halt(name: string, { state, message }: { state: PhaseState; message: string }): string | null {
  if (state !== 'Held' && state !== 'Paused') return null;
  return `${name} waits for ${state === 'Held' ? 'Restart' : 'Resume'}, Stop or Abort${message && ` · ${message}`}`;
}

function whereIs({ id, lotId, unit, progress }: BatchSummary): Pick<Need, 'href' | 'unit' | 'lotId'> {
  return { href: batchAddress(id), lotId, unit: progress?.units.join(', ') || (unit ?? '') };
}

function haltedBatch(batch: BatchSummary): Need[] {
  const text = halt(batch.recipe, batch);
  return text ? [{ key: `batch ${batch.id}`, mark: { state: batch.state }, text, ...whereIs(batch) }] : [];
}

function waitingBatch(batch: BatchSummary): Need[] {
  const { id, progress } = batch;
  if (!progress) return [];
  const needs = progress.awaitedResults.map(({ name, step, askedAt }): Need => ({
    key: `result ${id} ${step}`,
    mark: { call: 'Result' },
    text: `${progress.title} waits for the result ${name}`,
    since: askedAt,
    ...whereIs(batch),
  }));
  if (!progress.awaitsAdvance) return needs;
  const text = `${progress.title} waits for Advance`;
  return [...needs, { key: `advance ${id}`, mark: { call: 'Advance' }, text, ...whereIs(batch) }];
}

function unitNeeds({ name: unit, owner, fault }: UnitView): Need[] {
  const needs: Need[] = [];
  if (owner?.kind === 'phase' && owner.unit === unit) {
    const text = halt(owner.template, owner);
    if (text) needs.push({ key: owner.id, href: `/phases/${owner.id}`, mark: { state: owner.state }, unit, text });
  }
  if (fault) {
    const href = `/edit/Unit/${encodeURIComponent(unit)}`;
    needs.push({ key: href, href, mark: { call: 'Fault' }, unit, text: `The simulation has stopped: ${fault}` });
  }
  return needs;
}

/** One controller or edge runtime serves many units, so each cause is listed once. It leads to a run that it concerns. */
function linkNeeds(units: UnitView[]): Need[] {
  return [...new Set(units.map(({ link }) => link?.problem))].flatMap((problem) => {
    const [first, ...others] = units.filter(({ link }) => link?.problem === problem);
    if (!problem || !first) return [];
    const owner = first.owner ?? others.find((unit) => unit.owner)?.owner;
    const href = owner ? runAddress(owner) : `/edit/Unit/${encodeURIComponent(first.name)}`;
    const unit = others.length > 0 ? `${first.name} and ${others.length} more` : first.name;
    return [{ key: `link ${problem}`, href, mark: { call: 'Link' }, unit, text: showCause(problem) }];
  });
}

function promptNeed({ id, phase, batch, lotId, plantUnit, text, askedAt, answered }: PromptItem): Need {
  return {
    key: `prompt ${id}`,
    href: batch === null ? `/phases/${phase}` : batchAddress(batch),
    mark: { call: 'Prompt' },
    unit: plantUnit,
    lotId,
    text: answered ? `Countersign the answer of ${answered.user}: ${text}` : text,
    since: askedAt,
  };
}
