import { accentHint } from '../documents/accents.ts';
import { Damage } from '../documents/damage.ts';
import type { Misfit } from '../documents/fit.ts';
import { type LoadedDocument, loadDocuments } from '../documents/load.ts';
import { locate, placeOf } from '../documents/locate.ts';
import type { Document } from '../documents/model.ts';
import type { Finding, Problem, Span } from '../documents/problem.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { Catalogue } from './catalogue.ts';
import { runChecks, severityOf } from './check-document.ts';
import { optOutComments } from './opt-out.ts';
import { KINDS, type Reading, readDocument } from './read-document.ts';
import { Review } from './review.ts';
import { warnOfLostText } from './warn-lost-text.ts';

export interface AdmittedDocument {
  kind: string | null;
  name: string | null;
  file: string;
  /** Its own part of the file, comments included, which loads alone. */
  text: string;
  /** Null if it did not fit the schema. */
  document: Document | null;
  /** It has no error. */
  admitted: boolean;
  problems: Problem[];
}

export interface Admission {
  /** In the order of the files, then by position. */
  problems: Problem[];
  documents: AdmittedDocument[];
}

interface Candidate extends Reading {
  file: string;
  loaded: LoadedDocument;
}

/** Loads and checks documents. They may refer to each other by name, and to the stored ones in `known`. */
export function admit(files: readonly { file: string; text: string }[], known: readonly Document[] = []): Admission {
  return admitLoaded(
    files.flatMap(({ file, text }) => loadDocuments(text).map((loaded) => ({ file, loaded }))),
    known,
  );
}

export function admitLoaded(
  all: readonly { file: string; loaded: LoadedDocument }[],
  known: readonly Document[],
): Admission {
  const candidates = all.map(({ file, loaded }): Candidate => ({ file, loaded, ...readDocument(loaded) }));
  const catalogue = new Catalogue(known);
  for (const { kind, loaded, fitted, misfits } of candidates) {
    if (fitted && misfits.length === 0) catalogue.add(fitted.data);
    else if (loaded.name !== null)
      catalogue.addUnreadable(
        KINDS.find((each) => each === kind),
        loaded.name,
      );
  }
  const firsts = new Map<string, Candidate>();
  const findings = new Map<Candidate, Finding[]>();
  for (const kind of KINDS) {
    for (const candidate of candidates) {
      if (candidate.kind !== kind) continue;
      const checked = [...checkName(candidate, firsts), ...check(candidate, catalogue)];
      const found = [...outsideRefusedCharts(candidate.misfits, checked), ...checked];
      findings.set(candidate, found);
      if (candidate.fitted) reconsider(candidate.fitted.data, found, catalogue);
    }
  }
  const documents = candidates.map((candidate): AdmittedDocument => {
    const { file, kind, loaded, fitted, misfits } = candidate;
    const problems = problemsOf(candidate, findings.get(candidate) ?? misfits);
    const document = fitted && misfits.length === 0 ? fitted.data : null;
    const admitted = problems.every(({ severity }) => severity === 'warning');
    return { kind, name: loaded.name, file, text: loaded.text, document, admitted, problems };
  });
  return { problems: documents.flatMap(({ problems }) => problems), documents };
}

/** A sub-chart where none may be is one mistake, whatever its steps are written as. */
function outsideRefusedCharts(misfits: readonly Misfit[], checked: readonly Finding[]): Misfit[] {
  const refused = new Damage();
  for (const { code, path } of checked) if (code === 'subchart-on-operation') refused.add(path);
  return misfits.filter(({ path }) => !refused.at(path));
}

/** What refers to a document with mistakes is still checked against it, unless they leave its declarations in doubt. */
function reconsider(document: Document, findings: readonly Finding[], catalogue: Catalogue): void {
  const errors = findings.filter((finding) => severityOf(finding) === 'error');
  if (errors.length === 0 || document.kind === 'Unit') return;
  const inDoubt = errors.some(
    ({ code, path }) =>
      path.slice(0, 3).some((part) => part === 'metadata' || part === 'parameters' || part === 'outputs') ||
      (code === 'schema' && path.length < 3),
  );
  catalogue.faulty.add(document);
  if (inDoubt) catalogue.addUnreadable(document.kind, document.metadata.name);
  else catalogue.add(document);
}

function checkName(candidate: Candidate, firsts: Map<string, Candidate>): Finding[] {
  const { kind, loaded, fitted } = candidate;
  if (!fitted || loaded.name === null) return [];
  const key = `${kind}/${loaded.name}`;
  const first = firsts.get(key);
  if (!first) {
    firsts.set(key, candidate);
    return [];
  }
  const { line } = first.loaded.source.positionAt(first.loaded.root?.start ?? 0);
  const message = `There is already a ${kind} named ${quote(loaded.name)}, at ${first.file}:${line}`;
  return [{ code: 'duplicate-name', message, hint: 'Rename one of them.', path: ['metadata', 'name'] }];
}

function check({ loaded, fitted }: Candidate, catalogue: Catalogue): Finding[] {
  const { root } = loaded;
  if (!fitted || !root) return [];
  const optOutOf = optOutComments(loaded.source, root, loaded.comments);
  const review = new Review(
    fitted.damage,
    {
      written(path) {
        const { node, exact } = placeOf(root, path);
        return exact && node.kind === 'scalar' ? node.written : undefined;
      },
      optsOut: (step) => optOutOf(step) !== undefined,
    },
    catalogue,
  );
  return [...runChecks(fitted.data, review), ...warnOfLostText(loaded.source, root)];
}

function withinLimit(findings: readonly Misfit[]): readonly Misfit[] {
  const errors = findings.filter((finding) => severityOf(finding) === 'error');
  if (errors.length <= LIMITS.errorsPerDocument) return findings;
  const message = `The document has more errors than the limit of ${LIMITS.errorsPerDocument}, and the rest are not listed`;
  return [{ code: 'limit-exceeded', message, path: [] }, ...errors.slice(0, LIMITS.errorsPerDocument)];
}

function problemsOf({ file, loaded }: Candidate, findings: readonly Misfit[]): Problem[] {
  const { source, root, faults, name } = loaded;
  // Keyed by place and wording, because an aliased chart is checked once for each of its uses.
  const problems = new Map<string, Problem>();
  const add = (finding: Finding, place: Span): void => {
    const { code, message, path, span, fix } = finding;
    const key = `${place.start} ${code} ${message}`;
    if (problems.has(key)) return;
    const { line, column } = source.positionAt(place.start);
    const { line: endLine, column: endColumn } = source.positionAt(place.end);
    const severity = severityOf(finding);
    const hint = [finding.hint, accentHint(`${message} ${finding.hint}`)].filter(Boolean).join(' ');
    const extras = { ...(hint && { hint }), ...(span && { span }), ...(fix && { fix }) };
    problems.set(key, {
      code,
      severity,
      message,
      file,
      line,
      column,
      endLine,
      endColumn,
      document: name,
      path,
      ...extras,
    });
  };
  for (const fault of faults) add({ ...fault, path: [] }, fault);
  if (root) {
    for (const finding of withinLimit(findings))
      add(finding, locate(source, root, finding.path, finding.inKey ? 'key' : finding.span));
  }
  return [...problems.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}
