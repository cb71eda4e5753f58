/** Drives the YAML parser by hand, to stop at the limits before anything recurses or fills the memory. */
import { Composer, CST, type Document as YamlDocument, Lexer, Parser, type Tags } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Span } from './problem.ts';
import { utf8Bytes } from './scalar.ts';
import { type TextFault, TOO_DEEP } from './source-tree.ts';

/** Only the earliest is reported, which is among the first that are found. */
const COMPOSER_ERRORS = 100;

export function pastLimit(message: string, start = 0): TextFault {
  return { code: 'limit-exceeded', message, start, end: start };
}

/** `%YAML 1.1` brings lists whose items are bare pairs, which are no values. */
function withoutPairLists(tags: Tags): Tags {
  return tags.filter((tag) => typeof tag === 'string' || !/:(omap|pairs)$/.test(tag.tag));
}

function newComposer(): Composer {
  // The library's check for repeated keys takes quadratic time; the tree does it instead.
  const composer = new Composer({ uniqueKeys: false, resolveKnownTags: false, customTags: withoutPairLists });
  // It has no option to stop at an error, and builds a stack trace for each.
  const record = Reflect.get(composer, 'onError') as (...error: unknown[]) => void;
  let count = 0;
  Reflect.set(composer, 'onError', (...error: unknown[]) => count++ < COMPOSER_ERRORS && record(...error));
  return composer;
}

/** Adds the text's comments to `comments`. */
export function parseYaml(text: string, comments: Span[]): YamlDocument.Parsed | TextFault {
  if (utf8Bytes(text) > LIMITS.documentBytes)
    return pastLimit(`The document is larger than the limit of ${LIMITS.documentBytes / 2 ** 20} MB`);
  const nul = text.indexOf('\0');
  if (nul >= 0) {
    const [message, hint] = ['The file holds characters that are not text', 'Save it as UTF-8.'];
    return { code: 'yaml-syntax', message, hint, start: nul, end: nul };
  }
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const start = parser.offset;
    if (lexeme !== CST.SCALAR && !lexeme.startsWith(' ') && ++count > LIMITS.documentTokens)
      return pastLimit(`The document is over the limit of ${LIMITS.documentTokens} values, signs and line ends`, start);
    if (lexeme.startsWith('#') && !lexeme.includes('\n')) comments.push({ start, end: start + lexeme.length });
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.documentDepth) return pastLimit(TOO_DEEP, start);
    // Stray text gives an error token for each word, and one is enough.
    if (tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  const [document] = newComposer().compose(tokens, true, text.length);
  if (!document) throw new Error('The YAML composer was forced to give a document, and gave none');
  return document;
}
