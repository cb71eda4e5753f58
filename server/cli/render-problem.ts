import { styleText } from 'node:util';
import stringWidth from 'string-width';
import { cleanText } from '../../engine/documents/load.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { SourceText } from '../../engine/documents/source-text.ts';

/** How much of a long line is shown, and how much of that comes before the problem. */
const WINDOW = 120;
const LEAD = 40;

type Style = 'red' | 'yellow' | 'blue' | 'bold';

/** Problems come file by file, so one file's lines are worth keeping. */
let latest: { fileText: string; source: SourceText } | undefined;

/** A problem as a compiler shows it: what and where, the line with carets, and the hint. */
export function renderProblem(problem: Problem, fileText: string, options: { colour?: boolean } = {}): string {
  const { code, severity, message, file, line, column, hint } = problem;
  const paint = (style: Style, text: string): string =>
    options.colour ? styleText(style, text, { validateStream: false }) : text;
  const tone = severity === 'error' ? 'red' : 'yellow';
  if (latest?.fileText !== fileText) latest = { fileText, source: new SourceText(cleanText(fileText), 1) };
  const [before, marked, after] = excerpt(latest.source.line(line) ?? '', problem);
  const margin = ' '.repeat(String(line).length);
  const carets = '^'.repeat(Math.max(1, stringWidth(marked)));
  return [
    `${paint(tone, `${severity}[${code}]`)}: ${paint('bold', printable(message))}`,
    `${margin}${paint('blue', '-->')} ${printable(file)}:${line}:${column}`,
    paint('blue', `${margin} |`),
    `${paint('blue', `${line} |`)} ${before}${marked}${after}`.trimEnd(),
    `${paint('blue', `${margin} |`)} ${' '.repeat(stringWidth(before))}${paint(tone, carets)}`,
    ...(hint === undefined ? [] : [`${paint('blue', `${margin} =`)} ${paint('bold', 'hint')}: ${printable(hint)}`]),
  ].join('\n');
}

/** Prints each problem with its line from `files`. */
export function printProblems(problems: readonly Problem[], files: readonly { file: string; text: string }[]): void {
  const texts = new Map(files.map(({ file, text }) => [file, text]));
  const colour = process.stdout.isTTY && process.stdout.hasColors();
  for (const problem of problems)
    process.stdout.write(`${renderProblem(problem, texts.get(problem.file) ?? '', { colour })}\n\n`);
}

function excerpt(
  text: string,
  { line, column, endLine, endColumn }: Problem,
): [before: string, marked: string, after: string] {
  const start = column - 1;
  const from = text.length > WINDOW ? Math.max(0, Math.min(start - LEAD, text.length - WINDOW)) : 0;
  const to = from + WINDOW;
  const end = Math.min(endLine === line ? endColumn - 1 : text.length, to);
  return [
    `${from > 0 ? '…' : ''}${printable(text.slice(from, start))}`,
    printable(text.slice(start, end)),
    `${printable(text.slice(end, to))}${to < text.length ? '…' : ''}`,
  ];
}

/** A document's text must not be able to command the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\t', '    ').replace(/[\p{Cc}\p{Cs}]/gu, '\uFFFD');
}
