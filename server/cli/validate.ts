import type { Admission } from '../../engine/admission/index.ts';
import { admitFiles } from './admit-files.ts';
import { readFiles } from './read-files.ts';
import { printProblems } from './render-problem.ts';

/** `phaseline validate`. Gives the exit code, and throws when the paths cannot be read. */
export async function validate(paths: string[], options: { strict?: boolean; json?: boolean }): Promise<number> {
  const files = await readFiles(paths);
  const admission = await admitFiles(files);
  const { problems } = admission;
  const failed = problems.some(({ severity }) => severity === 'error' || options.strict);
  if (options.json) {
    const listed = problems.map(
      ({ code, severity, message, hint, file, line, column, endLine, endColumn, document }) => ({
        code,
        severity,
        message,
        hint,
        file,
        line,
        column,
        endLine,
        endColumn,
        document,
      }),
    );
    process.stdout.write(`${JSON.stringify({ problems: listed }, null, 2)}\n`);
  } else {
    printProblems(problems, files);
    process.stdout.write(`${summary(admission, files.length, failed)}\n`);
  }
  return failed ? 1 : 0;
}

function summary({ problems, documents }: Admission, files: number, failed: boolean): string {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const found =
    problems.length === 0 ? 'no problems' : `${count(errors, 'error')}, ${count(problems.length - errors, 'warning')}`;
  const why = failed && errors === 0 ? ' (--strict fails on a warning)' : '';
  return `Checked ${count(documents.length, 'document')} in ${count(files, 'file')}: ${found}${why}`;
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
