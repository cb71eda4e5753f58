/** Runs every scenario among a set of documents. */
import type { Admission, AdmittedDocument } from '../admission/index.ts';
import type { Problem } from '../documents/problem.ts';
import { partsOf, subjectOf } from './subjects.ts';
import { runScenario, type ScenarioResult } from './run-scenario.ts';

export interface ScenarioReport extends ScenarioResult {
  scenario: AdmittedDocument;
  /** Errors in the scenario, its unit, its subject or a template below that, which kept it from running. */
  errors: Problem[];
}

/** A file too broken to say what it holds may hold scenarios, and those must not pass by vanishing. */
function mayBeScenario({ kind, text, problems }: AdmittedDocument): boolean {
  // A list that does not parse goes by the kind of its first item.
  if (problems.some(({ code }) => code === 'yaml-syntax') && /\bkind"?: *["']?scenario\b/i.test(text)) return true;
  return kind === 'Scenario' || (kind === null && problems.some(({ code }) => code !== 'schema'));
}

function errorsFor(scenario: AdmittedDocument, all: readonly AdmittedDocument[]): Problem[] {
  const spec = scenario.document?.kind === 'Scenario' ? scenario.document.spec : undefined;
  const readable = all.flatMap(({ document }) => document ?? []);
  const subject = spec && subjectOf(spec, readable);
  const parts = new Set<unknown>(subject && partsOf(subject, readable));
  const subjectNamed = ({ kind, name }: AdmittedDocument): boolean =>
    kind === 'PhaseTemplate' ? name === spec?.phase : kind === 'Recipe' && name === spec?.recipe;
  const used = all.filter(
    (each) => parts.has(each.document) || subjectNamed(each) || (each.kind === 'Unit' && each.name === spec?.unit),
  );
  return [scenario, ...used].flatMap(({ problems }) => problems).filter(({ severity }) => severity === 'error');
}

export function* runScenarios({ documents }: Admission): Generator<ScenarioReport> {
  const admitted = documents.flatMap(({ admitted: ok, document }) => (ok && document ? [document] : []));
  for (const scenario of documents.filter(mayBeScenario)) {
    const errors = errorsFor(scenario, documents);
    if (errors.length === 0 && scenario.document?.kind === 'Scenario') {
      yield { scenario, errors, ...runScenario(scenario.document, admitted) };
      continue;
    }
    const listed = errors.map(
      ({ file, line, column, code, message }) => `${file}:${line}:${column}: ${message} (${code})`,
    );
    yield {
      scenario,
      errors,
      host: null,
      batch: null,
      failure: { verb: null, message: `its documents have errors: ${listed.join('; ')}` },
    };
  }
}
