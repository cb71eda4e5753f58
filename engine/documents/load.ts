/** Cuts a file into its documents and parses each alone, so that a mistake in one cannot disturb another. */
import { LIMITS } from '../limits.ts';
import { unifyAccents } from './accents.ts';
import { parseYaml, pastLimit } from './parse-yaml.ts';
import type { Span } from './problem.ts';
import { utf8Bytes } from './scalar.ts';
import { SourceText } from './source-text.ts';
import { type AliasTally, buildTree, type SourceNode, type TextFault, toPlain } from './source-tree.ts';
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

/** Every problem repeats its document's name, even one that is too long to be one. */
const LONGEST_IDENTITY = 2 * LIMITS.nameLength;

/** Line ends, byte-order marks and two spellings of one accent are an accident of the editor that saved the file. */
export function cleanText(text: string): string {
  return unifyAccents(text.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, ''));
}

/** There is more in it than comments and separators. */
export function holdsDocuments(fileText: string): boolean {
  return CONTENT_LINE.test(cleanText(fileText));
}

export function loadDocuments(fileText: string): LoadedDocument[] {
  if (utf8Bytes(fileText) > LIMITS.fileBytes)
    return refusedWhole(
      `The file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB, and a document may have ${LIMITS.documentBytes / 2 ** 20} MB`,
    );
  const documents: LoadedDocument[] = [];
  const aliases = { bytes: 0 };
  for (const part of splitFile(cleanText(fileText))) {
    for (const document of loadPart(part, aliases)) {
      if (documents.push(document) > LIMITS.documentsPerFile)
        return refusedWhole(`The file is over the limit of ${LIMITS.documentsPerFile} documents`);
    }
  }
  return documents;
}

function refusedWhole(message: string): LoadedDocument[] {
  const source = new SourceText('', 1);
  return [{ source, text: '', root: null, faults: [pastLimit(message)], comments: [], kind: null, name: null }];
}

/** YAML allows `---` at the start of a line nowhere but between documents, not even inside quotes. */
function* splitFile(text: string): Generator<SourceText> {
  const borders = Array.from(text.matchAll(DOCUMENT_BORDER), (match) => match.index + match[0].length);
  let [start, scanned, line] = [0, 0, 1];
  for (const end of [...borders, text.length]) {
    const hasContent = CONTENT_LINE.test(text.slice(scanned, end));
    scanned = end;
    // Comments and directives with no content of their own head the next document.
    if (!hasContent && !/^(?:---|\.\.\.)/m.test(text.slice(start, end))) continue;
    const part = new SourceText(text.slice(start, end), line);
    if (hasContent) yield part;
    line += part.lineCount - 1;
    start = end;
  }
}

function* loadPart(source: SourceText, aliases: AliasTally): Generator<LoadedDocument, unknown, undefined> {
  const text = source.text.replace(/^---[ \t]*\n/, '');
  const comments: Span[] = [];
  const broken = (faults: TextFault[]): LoadedDocument => ({
    source,
    text,
    root: null,
    faults,
    comments,
    ...skimIdentity(text),
  });
  const parsed = parseYaml(source.text, comments);
  if ('code' in parsed) return yield broken([parsed]);
  // After its first error a YAML parser reports mostly the consequences of that one.
  const [error] = [...parsed.errors, ...parsed.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) return yield broken([syntaxFault(error, source)]);
  if (!parsed.contents) return undefined;
  const { root, faults, hasAliases } = buildTree(parsed.contents, source.text, aliases);
  if (!root) return yield broken(faults);
  const loaded = (node: SourceNode, ownText: string): LoadedDocument => ({
    source,
    text: ownText,
    root: node,
    faults,
    comments,
    kind: writtenAt(node, 'kind'),
    name: writtenAt(node, 'metadata', 'name'),
  });
  if (root.kind === 'scalar' && root.value === null) return undefined;
  if (root.kind !== 'list' || !root.items.some((item) => item.kind === 'map')) return yield loaded(root, text);
  for (const item of root.items)
    yield loaded(item, hasAliases ? JSON.stringify(toPlain(item), null, 2) : cut(source, item));
  return undefined;
}

/** An item of a list, indented as it was, which block style needs. */
function cut(source: SourceText, { start, end }: Span): string {
  const indent = source.text[start] === '{' ? 0 : source.positionAt(start).column - 1;
  return `${' '.repeat(indent)}${source.text.slice(start, end)}\n`;
}

function writtenAt(root: SourceNode, ...path: string[]): string | null {
  let node: SourceNode | undefined = root;
  for (const field of path) node = node?.kind === 'map' ? node.entries.get(field)?.value : undefined;
  return node?.kind === 'scalar' && node.value !== null ? node.written.slice(0, LONGEST_IDENTITY) : null;
}

/** Naming a document that does not parse keeps those that refer to it from being blamed as well. */
function skimIdentity(text: string): { kind: string | null; name: string | null } {
  const kind = /(?:^|[{,] ?|")kind"?: *["']?(\w+)/m.exec(text);
  const name = /metadata"?:[\s{]{1,200}"?name"?: *["']?([^\s"',}]+)/.exec(text);
  return { kind: kind?.[1] ?? null, name: name?.[1]?.slice(0, LONGEST_IDENTITY) ?? null };
}
