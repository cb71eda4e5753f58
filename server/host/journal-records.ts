/** The rows that let alarms and control gaps be listed across runs. Each is written in the commit of its journal entry. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import type { RunChange } from '../store/run-writes.ts';
import type { AlarmRow, InBatch } from '../store/schema.ts';
import type { Execution } from './execution.ts';

const UNTOUCHED = { clearedAt: null, acknowledgedAt: null, acknowledgedBy: null };
const WHOLE_RUN: InBatch = { path: null, phaseTemplate: null, phaseUnit: null };

function position(at: string, runId: string, seq: number): string {
  return `${at}_${String(seq).padStart(12, '0')}_${runId}`;
}

export function gapId(runId: string, seq: number): string {
  return `${runId}-gap-${seq}`;
}

/** What is about an element above the phase belongs to the batch. */
function placeOf({ path }: BatchEntry, execution: Execution): InBatch {
  const phase = path === undefined ? undefined : execution.phaseAt(path);
  return phase ? { path: phase.path, phaseTemplate: phase.plan.template, phaseUnit: phase.unit ?? '' } : WHOLE_RUN;
}

export function recordsOf(
  runId: string,
  journal: readonly BatchEntry[],
  execution: Execution,
): Pick<RunChange, 'alarms' | 'clearedAlarms' | 'gaps'> {
  const records: ReturnType<typeof recordsOf> = { alarms: [], clearedAlarms: [], gaps: [] };
  for (const entry of journal) {
    const { at, seq, text } = entry;
    if (entry.type === 'alarm') {
      const { alarm: number, kind } = entry;
      const id = `${runId}-alarm-${number}`;
      records.alarms.push({
        id,
        runId,
        position: position(at, runId, seq),
        number,
        kind,
        text,
        raisedAt: at,
        ...UNTOUCHED,
        ...placeOf(entry, execution),
      });
    } else if (entry.type === 'alarm-cleared') {
      records.clearedAlarms.push({ number: entry.alarm, at });
    } else if (entry.type === 'control-gap') {
      const id = gapId(runId, seq);
      const place = placeOf(entry, execution);
      records.gaps.push({ id, runId, position: position(at, runId, seq), entry: JSON.stringify(entry), ...place });
    }
  }
  return records;
}

/** For a run that the host had to stop scanning. Only the engine numbers journal entries, so this has none. */
export function faultAlarm(runId: string, epoch: number, text: string, at: string): AlarmRow {
  const id = `${runId}-fault-${epoch}`;
  return {
    id,
    runId,
    position: position(at, id, 0),
    number: null,
    kind: 'engine-stall',
    text,
    raisedAt: at,
    ...UNTOUCHED,
    ...WHOLE_RUN,
  };
}
