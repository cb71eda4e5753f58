import type { BatchEntry } from '../../engine/batch/index.ts';
import { loadDocuments } from '../../engine/documents/load.ts';
import { locate } from '../../engine/documents/locate.ts';
import { runScenarios, type ScenarioReport } from '../../engine/scenario/index.ts';
import { admitFiles } from './admit-files.ts';
import { readFiles } from './read-files.ts';
import { printable, renderProblem } from './render-problem.ts';

/** How much of a failed run's journal is shown. */
const JOURNAL_TAIL = 8;

/** `phaseline test`. Gives the exit code, and throws when the paths cannot be read. */
export async function test(paths: string[], options: { json?: boolean }): Promise<number> {
  const files = await readFiles(paths);
  const texts = new Map(files.map(({ file, text }) => [file, text]));
  const scenarios: { name: string; passed: boolean; failure: string | null }[] = [];
  const admission = await admitFiles(files);
  for (const report of runScenarios(admission)) {
    const name = report.scenario.name ?? report.scenario.file;
    const failure = describeFailure(report, texts);
    scenarios.push({ name, passed: failure === null, failure });
    if (options.json) continue;
    console.log(`${failure === null ? 'ok  ' : 'FAIL'} ${printable(name)}`);
    if (failure !== null) console.log(`${explain(report, failure, texts).replace(/^/gm, '     ')}\n`);
  }

  const failed = scenarios.filter(({ passed }) => !passed).length;
  if (options.json) console.log(JSON.stringify({ scenarios }, null, 2));
  else if (scenarios.length > 0) console.log(`\n${scenarios.length - failed} passed, ${failed} failed`);
  if (scenarios.length === 0) {
    const refused = admission.problems.find(({ code }) => code === 'limit-exceeded');
    throw new Error(refused ? `${refused.file}: ${refused.message}` : `No scenarios in ${paths.join(', ')}`);
  }
  return failed > 0 ? 1 : 0;
}

function describeFailure({ scenario, failure }: ScenarioReport, texts: Map<string, string>): string | null {
  if (!failure) return null;
  if (failure.verb === null) return failure.message;
  const loaded = loadDocuments(texts.get(scenario.file) ?? '').find(
    ({ kind, name }) => kind === scenario.kind && name === scenario.name,
  );
  const place = loaded?.root && locate(loaded.source, loaded.root, ['spec', 'script', failure.verb], undefined);
  const line = place ? `:${loaded.source.positionAt(place.start).line}` : '';
  return `${scenario.file}${line}: script step ${failure.verb + 1}: ${failure.message}`;
}

function explain({ errors, host, batch }: ScenarioReport, failure: string, texts: Map<string, string>): string {
  if (errors.length > 0) return errors.map((error) => renderProblem(error, texts.get(error.file) ?? '')).join('\n');
  const journal: readonly BatchEntry[] = (host ?? batch)?.journal ?? [];
  const startMs = Date.parse(journal[0]?.at ?? '');
  const tail = journal.slice(-JOURNAL_TAIL).map(({ at, type, text, path }) => {
    const seconds = ((Date.parse(at) - startMs) / 1_000).toFixed(1);
    return `${seconds.padStart(9)} s  ${type.padEnd(13)} ${path ? `${path}: ` : ''}${text}`;
  });
  return [failure, ...tail].map(printable).join('\n');
}
