/** Cuts a file into its documents and parses each alone, so that a mistake in one cannot disturb another. */
import { Composer, type CST, type Document as YamlDocument, Lexer, Parser } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Span } from './problem.ts';
import { utf8Bytes } from './scalar.ts';
import { SourceText } from './source-text.ts';
import { buildTree, SIZE_LIMIT, type SourceNode, type TextFault, TOO_DEEP, toPlain } from './source-tree.ts';
import { syntaxFault } from './syntax-fault.ts';

export interface LoadedDocument {
  /** What the offsets in `root`, `faults` and `comments` refer to. */
  source: SourceText;
  /** The document as a file of its own. */
  text: string;
  /** Null when there are faults. */
  root: SourceNode | null;
  faults: TextFault[];
  comments: readonly Span[];
  /** As written, and as far as they can be made out in a broken document. */
  kind: string | null;
  name: string | null;
}

const DOCUMENT_BORDER = /(?<=^|\n)(?:(?=---(?:\s|$))|\.\.\.(?:[ \t][^\n]*)?(?:\n|$))/g;
const CONTENT_LINE = /(?:^|\n)(?!%|(?:---|\.\.\.)(?:\s|$))[ \t]*[^\s#]|(?:^|\n)---[ \t]+[^\s#]/;

/** Line ends and byte-order marks are an accident of the editor that saved the file. */
export function cleanText(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, '');
}

/** There is more in it than comments and separators. */
export function holdsDocuments(fileText: string): boolean {
  return CONTENT_LINE.test(cleanText(fileText));
}

export function loadDocuments(fileText: string): LoadedDocument[] {
  return splitFile(cleanText(fileText)).flatMap(loadPart);
}

/** YAML allows `---` at the start of a line nowhere but between documents, not even inside quotes. */
function splitFile(text: string): SourceText[] {
  const borders = [...text.matchAll(DOCUMENT_BORDER)].map((match) => match.index + match[0].length);
  const parts: SourceText[] = [];
  let [start, scanned, line] = [0, 0, 1];
  for (const end of [...borders, text.length]) {
    const hasContent = CONTENT_LINE.test(text.slice(scanned, end));
    scanned = end;
    // Comments and directives with no content of their own head the next document.
    if (!hasContent && !/^(?:---|\.\.\.)/m.test(text.slice(start, end))) continue;
    const part = new SourceText(text.slice(start, end), line);
    if (hasContent) parts.push(part);
    line += part.lineCount - 1;
    start = end;
  }
  return parts;
}

function loadPart(source: SourceText): LoadedDocument[] {
  const text = source.text.replace(/^---[ \t]*\n/, '');
  const comments: Span[] = [];
  const broken = (faults: TextFault[]): LoadedDocument[] => [
    { source, text, root: null, faults, comments, ...skimIdentity(text) },
  ];
  const parsed = parse(source.text, comments);
  if ('code' in parsed) return broken([parsed]);
  // After its first error a YAML parser reports mostly the consequences of that one.
  const [error] = [...parsed.errors, ...parsed.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) return broken([syntaxFault(error, source)]);
  if (!parsed.contents) return [];
  const { root, faults, hasAliases } = buildTree(parsed.contents, source.text);
  if (!root) return broken(faults);
  const loaded = (node: SourceNode, ownText: string): LoadedDocument => ({
    source,
    text: ownText,
    root: node,
    faults,
    comments,
    kind: writtenAt(node, 'kind'),
    name: writtenAt(node, 'metadata', 'name'),
  });
  if (root.kind === 'scalar' && root.value === null) return [];
  if (root.kind !== 'list' || !root.items.some((item) => item.kind === 'map')) return [loaded(root, text)];
  return root.items.map((item) =>
    loaded(item, hasAliases ? JSON.stringify(toPlain(item), null, 2) : cut(source, item)),
  );
}

/** Drives the parser by hand, to stop at the limits before anything recurses. */
function parse(text: string, comments: Span[]): YamlDocument.Parsed | TextFault {
  if (utf8Bytes(text) > LIMITS.documentBytes) {
    return { code: 'limit-exceeded', message: `The document is larger than ${SIZE_LIMIT}`, start: 0, end: 0 };
  }
  const nul = text.indexOf('\0');
  if (nul >= 0) {
    const [message, hint] = ['The file holds characters that are not text', 'Save it as UTF-8.'];
    return { code: 'yaml-syntax', message, hint, start: nul, end: nul };
  }
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    const start = parser.offset;
    if (lexeme.startsWith('#') && !lexeme.includes('\n')) comments.push({ start, end: start + lexeme.length });
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.documentDepth)
      return { code: 'limit-exceeded', message: TOO_DEEP, start, end: start };
    // Stray text gives an error token for each word, and one is enough.
    if (tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  // The library's check for repeated keys takes quadratic time; the tree does it instead.
  const composer = new Composer({ uniqueKeys: false, resolveKnownTags: false });
  const [document] = composer.compose(tokens, true, text.length);
  if (!document) throw new Error('The YAML composer was forced to give a document, and gave none');
  return document;
}

/** An item of a list, indented as it was, which block style needs. */
function cut(source: SourceText, { start, end }: Span): string {
  const indent = source.text[start] === '{' ? 0 : source.positionAt(start).column - 1;
  return `${' '.repeat(indent)}${source.text.slice(start, end)}\n`;
}

function writtenAt(root: SourceNode, ...path: string[]): string | null {
  let node: SourceNode | undefined = root;
  for (const field of path) node = node?.kind === 'map' ? node.entries.get(field)?.value : undefined;
  return node?.kind === 'scalar' && node.value !== null ? node.written : null;
}

/** Naming a document that does not parse keeps those that refer to it from being blamed as well. */
function skimIdentity(text: string): { kind: string | null; name: string | null } {
  const kind = /(?:^|[{,] ?|")kind"?: *["']?(\w+)/m.exec(text);
  const name = /metadata"?:[\s{]{1,200}"?name"?: *["']?([^\s"',}]+)/.exec(text);
  return { kind: kind?.[1] ?? null, name: name?.[1] ?? null };
}
