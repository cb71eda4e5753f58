import { LIMITS } from '../../limits.ts';
import { QUOTES, scanDuration, scanNumber, scanString } from './literals.ts';
import { KEYWORDS, matchAt, misspelling, NAME, type Scanned, SYMBOLS, type Token, type TokenKind } from './token.ts';

const KEYWORD_KINDS = new Map<string, TokenKind>(KEYWORDS.map((keyword) => [keyword, keyword]));
const SYMBOL_KINDS = new Map<string, TokenKind>([...SYMBOLS.map((symbol) => [symbol, symbol] as const), ['&', 'AND']]);

/** How other languages and word processors spell what ST has. Each is reported, and then read as it was meant. */
const FOREIGN_SYMBOLS = new Map<string, TokenKind>([
  ['==', '='],
  ['!=', '<>'],
  ['=<', '<='],
  ['&&', 'AND'],
  ['||', 'OR'],
  ['|', 'OR'],
  ['!', 'NOT'],
  ['%', 'MOD'],
  ['^', '**'],
  ['≤', '<='],
  ['≥', '>='],
  ['≠', '<>'],
  ['×', '*'],
  ['−', '-'],
  ['–', '-'],
]);
const FOREIGN_WORDS = new Map<string, TokenKind>([
  ['ELSEIF', 'ELSIF'],
  ['ELSE_IF', 'ELSIF'],
  ['ELIF', 'ELSIF'],
  ['AND_THEN', 'AND'],
  ['OR_ELSE', 'OR'],
  ...KEYWORDS.filter((keyword) => keyword.startsWith('END_')).map((end) => [end.replace('_', ''), end] as const),
]);

const SPLIT_END = /[ \t-](?:IF|CASE|FOR|WHILE|REPEAT|VAR|FUNCTION|TYPE|STRUCT)\b/iy;
const STEP_FIELD = /\.[TX](?![\p{L}\p{N}_])/iuy;
const BLANK = /[\s\u200B-\u200D\u2060]+/y;
const LINE_COMMENT = /\/\/[^\r\n]*/y;
const DIGITS = /\d+/y;
const DATE = /[\d:.-]*/y;
const TIME_PREFIXES = new Set(['T', 'TIME', 'LT', 'LTIME']);
const DATE_PREFIXES = new Set(['D', 'DATE', 'TOD', 'TIME_OF_DAY', 'DT', 'DATE_AND_TIME']);
/** How far back from a `.T` a step's name is looked for. */
const LONGEST_STEP_NAME_TOKENS = 40;

function foreign(text: string, start: number, end: number, kind: TokenKind): Scanned {
  const message = `Structured Text writes ${kind}, not ${text.slice(start, end)}`;
  const mistake = misspelling(message, { start, end }, kind);
  if (mistake.fix && /^\w/.test(kind) && !/\w/.test(text.charAt(start))) {
    const before = /[\w)']/.test(text.charAt(start - 1)) ? ' ' : '';
    mistake.fix.text = `${before}${kind}${/\S/.test(text.charAt(end)) ? ' ' : ''}`;
  }
  return { kind, end, mistake };
}

function scanWord(text: string, start: number, word: string, afterDot: boolean): Scanned {
  const end = start + word.length;
  const upper = word.toUpperCase();
  if (text[end] === '#') {
    if (TIME_PREFIXES.has(upper)) return scanDuration(text, start, end + 1);
    if (!DATE_PREFIXES.has(upper)) return { kind: 'prefix', end: end + 1, value: word };
    const span = { start, end: end + 1 + matchAt(DATE, text, end + 1).length };
    const message = 'There are no dates or times of day here, only durations such as T#5s';
    return { kind: 'invalid', end: span.end, mistake: { code: 'st-syntax', message, span } };
  }
  // A field or a step may be called `repeat` or `exit`.
  if (afterDot || (text[end] === '.' && matchAt(STEP_FIELD, text, end) !== '')) {
    return { kind: 'name', end, value: word };
  }
  const keyword = KEYWORD_KINDS.get(upper);
  if (keyword) return { kind: keyword, end, value: word };
  const rest = upper === 'END' ? matchAt(SPLIT_END, text, end) : '';
  const meant = FOREIGN_WORDS.get(upper + rest.slice(1).toUpperCase());
  return meant ? foreign(text, start, end + rest.length, meant) : { kind: 'name', end, value: word };
}

function scanSymbol(text: string, start: number): Scanned {
  for (let end = Math.min(start + 2, text.length); end > start; end--) {
    const symbol = text.slice(start, end);
    const kind = SYMBOL_KINDS.get(symbol);
    if (kind) return { kind, end };
    const meant = FOREIGN_SYMBOLS.get(symbol);
    if (meant) return foreign(text, start, end, meant);
  }
  const point = text.codePointAt(start) ?? 0;
  const character = String.fromCodePoint(point);
  const shown = /\p{C}/u.test(character) ? `U+${point.toString(16).toUpperCase().padStart(4, '0')}` : character;
  const span = { start, end: start + character.length };
  const hint = character === '#' ? 'A comment starts with // or stands between (* and *).' : undefined;
  const message = `The character ${shown} has no meaning here`;
  return { kind: 'invalid', end: span.end, mistake: { code: 'st-syntax', message, hint, span } };
}

/** Where the block comment at `start` ends; -1 if it never does. Comments of one style nest. */
function commentEnd(text: string, start: number): number {
  const opener = text.slice(start, start + 2);
  const closer = opener === '(*' ? '*)' : '*/';
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const change = text.startsWith(opener, at) ? 1 : text.startsWith(closer, at) ? -1 : 0;
    if (change === 0) continue;
    at++;
    depth += change;
    if (depth === 0) return at + 1;
  }
  return -1;
}

function opensComment(text: string, at: number): boolean {
  return text[at + 1] === '*' && (text[at] === '(' || text[at] === '/');
}

/** Past the white space or the comment at `at`. */
function skipOne(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code <= 32 || code > 126) return code === 32 ? at + 1 : at + matchAt(BLANK, text, at).length;
  if (opensComment(text, at)) return Math.max(at, commentEnd(text, at));
  return text[at] === '/' ? at + matchAt(LINE_COMMENT, text, at).length : at;
}

function scan(text: string, start: number, afterDot: boolean): Scanned {
  const character = text.charAt(start);
  if (character >= '0' && character <= '9') {
    if (!afterDot) return scanNumber(text, start);
    const bit = matchAt(DIGITS, text, start);
    return { kind: 'integer', end: start + bit.length, value: Number(bit) };
  }
  const word = character >= 'A' ? matchAt(NAME, text, start) : '';
  if (word !== '') return scanWord(text, start, word, afterDot);
  if (QUOTES.has(character)) return scanString(text, start);
  if (!opensComment(text, start)) return scanSymbol(text, start);
  const message = `This comment is never closed with ${character === '(' ? '*)' : '*/'}`;
  return {
    kind: 'invalid',
    end: text.length,
    mistake: { code: 'st-syntax', message, span: { start, end: start + 2 } },
  };
}

/** Makes one name of the tokens before the `.T` at `dot`, where together they spell a step such as `open-inlet`. */
function joinStepName(text: string, tokens: Token[], dot: number, oddSteps: ReadonlySet<string>): void {
  for (let first = Math.max(0, tokens.length - LONGEST_STEP_NAME_TOKENS); first < tokens.length; first++) {
    const token = tokens[first];
    if (!token || dot - token.start > 1_000) continue;
    const value = text.slice(token.start, dot);
    if (!oddSteps.has(value.toLowerCase())) continue;
    tokens.length = first;
    tokens.push({ ...token, kind: 'name', end: dot, value, mistake: undefined });
  }
}

/** `oddSteps` are the lower-case names of steps that are not identifiers. */
export function tokenize(text: string, oddSteps?: ReadonlySet<string>): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  let startsLine = true;
  let afterDot = false;
  let mistakes = 0;
  while (start < text.length && mistakes <= LIMITS.errorsPerDocument) {
    const skipped = skipOne(text, start);
    if (skipped > start) {
      for (; start < skipped; start++) startsLine ||= text[start] === '\n' || text[start] === '\r';
      afterDot = false;
      continue;
    }
    const { kind, end, value = '', mistake } = scan(text, start, afterDot);
    afterDot = kind === '.';
    if (afterDot && oddSteps?.size && matchAt(STEP_FIELD, text, start)) joinStepName(text, tokens, start, oddSteps);
    tokens.push({ kind, start, end, value, startsLine, mistake });
    if (mistake) mistakes++;
    start = end;
    startsLine = false;
  }
  return tokens;
}
