import type { ErrorCode, YAMLError } from 'yaml';
import type { SourceText } from './source-text.ts';
import type { TextFault } from './source-tree.ts';

const QUOTE_IT = 'Put the value in quotes, or write it on the following lines after |.';
const LINE_UP = 'Fields of one map, and items of one list, start in the same column.';

const WORDING: Partial<Record<ErrorCode, [message: string, hint: string]>> = {
  TAB_AS_INDENT: ['This line is indented with a tab', 'YAML indents with spaces only.'],
  BLOCK_AS_IMPLICIT_KEY: [
    'This value runs into another key: it holds ": ", or the next line is indented too far',
    QUOTE_IT,
  ],
  MULTILINE_IMPLICIT_KEY: [
    'This line is not of the form "key: value"',
    `Check the colon and the space after it. ${LINE_UP}`,
  ],
  BAD_DQ_ESCAPE: [
    'Inside double quotes a backslash starts an escape, and this is none',
    'Write \\\\, or use single quotes.',
  ],
  BAD_SCALAR_START: ['An unquoted value cannot start with this character', QUOTE_IT],
  TAG_RESOLVE_FAILED: ['YAML reads a value that starts with ! as a tag', `In ST, write NOT. ${QUOTE_IT}`],
};

/** A YAML parser's error in an author's words. */
export function syntaxFault(error: YAMLError, source: SourceText): TextFault {
  const fault = (message: string, hint: string | undefined, at: number): TextFault => {
    const start = Math.min(at, source.text.trimEnd().length);
    const end = Math.max(start, Math.min(error.pos[1], source.lineEnd(start)));
    return { code: 'yaml-syntax', message, ...(hint && { hint }), start, end };
  };
  const lineStart = source.text.lastIndexOf('\n', error.pos[0] - 1) + 1;
  const line = source.text.slice(lineStart, source.lineEnd(error.pos[0]));
  if (line.startsWith('```')) return fault('This line is a Markdown code fence, not YAML', 'Remove it.', lineStart);
  if (/^ *(?:-|(?:- )?\w+:)?\u00A0/.test(line))
    return fault('This line has a no-break space, which YAML takes for a letter', 'Type a plain space.', lineStart);
  // A tab at the start of a line often shows first as something else, at the end of the line above.
  const tab = source.text.slice(error.pos[0], source.lineEnd(error.pos[1]) + 2).search(/(?<=\n)\t/);
  const [message, hint] = WORDING[tab < 0 ? error.code : 'TAB_AS_INDENT'] ?? [error.message.slice(0, 200), undefined];
  if (hint) return fault(message, hint, error.pos[0] + Math.max(0, tab));
  if (message.startsWith('Missing closing')) {
    return fault('The quotes round this text are not closed', 'Add the closing quote.', error.pos[0]);
  }
  const unclosed = /^Flow (?:map|sequence) .*end with a (.)/.exec(message)?.[1];
  if (unclosed) {
    const advice = 'Close it, and indent a line that continues it further than its key.';
    return fault(`A closing ${unclosed} is missing before this point`, advice, error.pos[0]);
  }
  if (error.code === 'BAD_INDENT' || /^Implicit (?:map )?keys/.test(message)) {
    return fault('This line does not line up with those round it, or lacks its colon', LINE_UP, error.pos[0]);
  }
  if (message.startsWith('Unexpected scalar'))
    return fault('Text goes on after the value has ended', QUOTE_IT, error.pos[0]);
  return fault(message, undefined, error.pos[0]);
}
