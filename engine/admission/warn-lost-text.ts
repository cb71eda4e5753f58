/** Where YAML, within its rules, reads less than was typed. */
import type { Misfit } from '../documents/fit.ts';
import { locate } from '../documents/locate.ts';
import type { FieldPath } from '../documents/model.ts';
import type { Span } from '../documents/problem.ts';
import type { SourceText } from '../documents/source-text.ts';
import type { SourceNode, SourceScalar } from '../documents/source-tree.ts';
import { quote } from '../documents/spelling.ts';
import { tokenize } from '../st/syntax/lexer.ts';

const COMMENT = /\(\*.*?\*\)|\/\*.*?\*\/|\/\/[^\n]*/gs;
/** Not one that is a comment itself, or follows a line that a backslash continues. */
const LINE_OF_CODE = /(?<!\\)\n[ \t]*(?!\/\/)\S/;

/** Of ST. Only white space and comments lie between its tokens. */
function lineComments(code: string): Span[] {
  const tokens = tokenize(code);
  return [0, ...tokens.map(({ end }) => end)].flatMap((from, index) =>
    [...code.slice(from, tokens[index]?.start).matchAll(COMMENT)].flatMap(({ 0: comment, index: at }) =>
      comment.startsWith('//') ? { start: from + at, end: from + at + comment.length } : [],
    ),
  );
}

function endsInString(code: string): boolean {
  const last = tokenize(code).findLast(({ kind }) => kind !== 'end');
  return last?.kind === 'invalid' && /['"]/.test(code.charAt(last.start));
}

export function warnOfLostText(source: SourceText, root: SourceNode): Misfit[] {
  const findings: Misfit[] = [];
  const check = ({ value, style, end }: SourceScalar, path: FieldPath): void => {
    if (typeof value !== 'string') return;
    const isCode = String(path.at(-1)).endsWith('ST');
    const rest = style === 'PLAIN' && /\s/.test(source.text.charAt(end)) ? source.text.slice(end, end + 80) : '';
    const [, cut] = /^[ \t]+(#.*)/.exec(rest) ?? [];
    if (cut && (/^#\d/.test(cut) || (isCode && endsInString(value)))) {
      const message = `YAML takes ${quote(cut)} for a comment, so this text ends before it`;
      const hint = 'Put the whole text in quotes. If it is a comment, put a space after the #.';
      findings.push({ code: 'text-lost', message, hint, path });
    }
    if (!isCode || style === 'BLOCK_LITERAL' || !value.includes('//')) return;
    for (const span of lineComments(value)) {
      const { start, end: last } = locate(source, root, path, span);
      if (!LINE_OF_CODE.test(source.text.slice(start, last))) continue;
      const message = 'YAML joins these lines into one, so this comment takes in the line below it';
      findings.push({ code: 'text-lost', message, hint: 'Write the ST after |, which keeps its lines.', path, span });
    }
  };
  const visit = (node: SourceNode, path: FieldPath): void => {
    if (node.kind === 'scalar') check(node, path);
    else if (node.kind === 'list') node.items.forEach((item, index) => visit(item, [...path, index]));
    else for (const [key, { value }] of node.entries) visit(value, [...path, key]);
  };
  if (/[ \t]#|\/\//.test(source.text)) visit(root, []);
  return findings;
}
