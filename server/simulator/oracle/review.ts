import { COVERAGE, type Findings } from '../findings.ts';
import type { Surroundings } from '../surroundings.ts';
import type { Attendance } from './attendance.ts';
import { checkChains } from './chains.ts';
import type { RunRecord } from './ledger.ts';
import { ScriptReader } from './script-reader.ts';
import { keepTime } from './timekeeping.ts';

/** A result that came early must be the one that its phase gets, unless the batch was cut short first. */
function checkKeptResults({ lot, journal }: RunRecord, findings: Findings): void {
  const kept = new Map<string, string>();
  for (const entry of journal) {
    if (entry.type === 'result-kept') kept.set(entry.name, entry.actor);
    else if (entry.type === 'state' && entry.state === 'Idle') kept.clear();
    else if (entry.type === 'result' && kept.has(entry.name)) {
      const text = (): string => `${lot}, entry ${entry.seq}: the early result of ${kept.get(entry.name)} was not used`;
      findings.expect('input-lost', kept.get(entry.name) === entry.actor, text);
      kept.delete(entry.name);
    }
  }
}

/** The checks that need the whole story. */
export async function review(around: Surroundings, attendance: Attendance): Promise<void> {
  const { ledger, findings, timeline, workload, disk } = around;
  ledger.checkAnswers();
  for (const run of ledger.runs) {
    findings.count(run.kind);
    findings.count(workload.real ? 'real-equipment' : 'simulated-equipment');
    for (const entry of run.journal) {
      const seen = COVERAGE.journals.find((each) => each === (entry.type === 'state' ? entry.state : entry.type));
      if (seen) findings.count(seen);
    }
    const entries = keepTime(run, attendance.lapsesOf(run.id), timeline, findings);
    new ScriptReader(run, workload.scripts, findings).read(entries);
    checkKeptResults(run, findings);
    const gaps = run.journal.filter(({ type }) => type === 'control-gap').length;
    if (gaps === 0) continue;
    const listed = disk.rows('select id from controlGaps where runId = ?', run.id).length;
    findings.expect('gap-unrecorded', listed === gaps, () => `${run.lot} had ${gaps} gaps, and ${listed} are listed`);
  }
  await checkChains(disk, ledger.runs, findings);
}
