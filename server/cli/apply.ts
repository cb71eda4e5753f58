import { loadDocuments } from '../../engine/documents/load.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { messageOf } from '../failure.ts';
import type { DocumentVersion, ProblemDocument, SavedDocuments, VersionStatus } from '../protocol/index.ts';
import { readFiles } from './read-files.ts';
import { printable, printProblems } from './render-problem.ts';
import { readToken } from './token-file.ts';

export interface ApplyFlags {
  server?: string;
  tokenFile?: string;
}

/** One document, or several of a list, with the line of its file at which it begins. */
interface Part {
  file: string;
  firstLine: number;
  text: string;
}

const ANSWER_MS = 120_000;

/** `phaseline apply`. One request saves all or none. What is unchanged is not sent, as a new version needs a new approval. */
export async function apply(paths: string[], { server, tokenFile }: ApplyFlags): Promise<number> {
  if (!server || !/^https?:\/\//.test(server) || !URL.canParse(server))
    throw new Error('Give the address of the server, such as --server http://127.0.0.1:4080');
  const files = await readFiles(paths);
  const token = await readToken(tokenFile);
  const url = `${server.replace(/\/+$/, '')}/api/v1/documents`;

  const stored = await ask<{ items: (DocumentVersion & { status: VersionStatus })[] }>(`${url}?content=true`, token);
  if ('detail' in stored) throw new Error(printable(stored.detail));
  const latest = new Set(stored.items.filter(({ status }) => status !== 'retired').map(({ text }) => text.trim()));
  const loaded = files.flatMap(({ file, text }) => loadDocuments(text).map((document) => ({ file, ...document })));
  const changed = loaded.filter(({ text }) => !latest.has(text.trim()));
  const sources = new Map(changed.map(({ file, source }) => [source, file]));
  const parts = [...sources].map(([source, file]) => ({
    file,
    firstLine: source.positionAt(0).line,
    text: `${source.text.replace(/\n?$/, '\n')}---\n`,
  }));
  if (parts.length === 0) {
    console.log('Nothing to save: the server has all of it');
    return 0;
  }

  const answer = await ask<SavedDocuments>(url, token, parts.map(({ text }) => text).join(''));
  const problems = (answer.problems ?? []).map((problem) => inItsFile(problem, parts));
  printProblems(problems, files);
  if ('detail' in answer) throw new Error(problems.length > 0 ? 'Nothing was saved' : printable(answer.detail));
  for (const { kind, name, version } of answer.items) console.log(`Saved ${kind} ${name} as version ${version}`);
  if (loaded.length > answer.items.length) console.log(`Unchanged: ${loaded.length - answer.items.length}`);
  return 0;
}

/** The server counts lines through the whole request. */
function inItsFile(problem: Problem, parts: readonly Part[]): Problem {
  let start = 1;
  for (const { file, firstLine, text } of parts) {
    const next = start + text.split('\n').length - 1;
    const shift = firstLine - start;
    if (problem.line < next) return { ...problem, file, line: problem.line + shift, endLine: problem.endLine + shift };
    start = next;
  }
  return problem;
}

async function ask<Answer>(url: string, token: string, body?: string): Promise<Answer | ProblemDocument> {
  const response = await fetch(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/yaml' },
    body,
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch((error: Error) => {
    throw new Error(`No answer from ${new URL(url).origin}: ${messageOf(error.cause ?? error)}`, { cause: error });
  });
  if (!response.headers.get('content-type')?.includes('json'))
    throw new Error(`${url} answered ${response.status}, and not as a Phaseline server does`);
  return (await response.json()) as Answer | ProblemDocument;
}
