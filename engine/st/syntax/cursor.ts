import { nearest } from '../../documents/nearest.ts';
import type { Span } from '../../documents/problem.ts';
import { LIMITS } from '../../limits.ts';
import { tokenize } from './lexer.ts';
import { excerpt, type Mistake, misspelling, type Token, type TokenKind } from './token.ts';
import type { Name, Parsed } from './tree.ts';

const OPERATORS_PER_LEVEL = 3;

export function nameOf(token: Token): Name {
  const text = String(token.value);
  return { text, key: text.toLowerCase(), span: { start: token.start, end: token.end } };
}

/**
 * The parser's place in the tokens, and its way of giving one problem for one mistake: from a failure until `recover`
 * nothing more is reported and nothing is accepted, so every rule returns at once with what it has.
 */
export class Cursor implements Parsed {
  readonly text: string;
  readonly mistakes: Mistake[] = [];
  readonly skippedNames: string[] = [];
  /** What would end each block that is open, innermost last. */
  readonly closers: TokenKind[] = [];
  token: Token;
  previous: Token;
  failed = false;
  /** The most operators that stand above one another in the expression just read. */
  operatorHeight = 0;
  private readonly tokens: Token[];
  private readonly last: Token;
  private index = 0;
  private depth = 0;
  private openBrackets = 0;
  private reportedAt = -1;
  /** An unclosed string or comment, or nesting past the limit, has taken text that may have closed a block. */
  private textLost = false;

  constructor(text: string, oddSteps?: ReadonlySet<string>) {
    this.text = text;
    this.tokens = tokenize(text, oddSteps);
    const end = this.tokens.at(-1)?.end ?? 0;
    this.last = { kind: 'end', start: end, end, value: '', startsLine: true, mistake: undefined };
    this.token = this.previous = this.tokens[0] ?? this.last;
  }

  peek(ahead = 1): Token {
    return this.tokens[this.index + ahead] ?? this.last;
  }

  next(): Token {
    const token = this.token;
    if (token.kind === '(' || token.kind === '[') this.openBrackets++;
    else if (token.kind === ')' || token.kind === ']') this.openBrackets--;
    else if (token.kind === 'invalid' && /^(?:\W.|['"])/su.test(excerpt(this.text, token))) {
      this.textLost = true;
      this.openBrackets = 0;
    } else if (token.mistake && !this.failed) this.mistakes.push(token.mistake);
    this.previous = token;
    this.index = this.mistakes.length > LIMITS.errorsPerDocument ? this.tokens.length : this.index + 1;
    this.token = this.tokens[this.index] ?? this.last;
    return token;
  }

  at(kind: TokenKind): boolean {
    return this.token.kind === kind && !this.failed;
  }

  /** At a word that is a keyword only in some places. */
  atWord(word: string): boolean {
    return this.token.kind === 'name' && String(this.token.value).toUpperCase() === word;
  }

  /** At the start of a `FUNCTION` or `TYPE`. */
  atHeading(): boolean {
    return this.peek().kind === 'name' && (this.atWord('FUNCTION') || this.atWord('TYPE'));
  }

  accept(kind: TokenKind): boolean {
    if (!this.at(kind)) return false;
    this.next();
    return true;
  }

  expect(kind: TokenKind): void {
    if (!this.accept(kind)) this.expected(/^\w/.test(kind) ? kind : `"${kind}"`);
  }

  name(what: string): Name | undefined {
    if (this.at('name')) return nameOf(this.next());
    const reserved = /^[A-Z]/.test(this.token.kind) && [':', ':=', ','].includes(this.peek().kind);
    this.expected(what, reserved ? `${this.token.kind} is a keyword. Choose another name.` : undefined);
    return undefined;
  }

  /** From `start` to the end of the last token that was read. */
  spanFrom(start: number): Span {
    return { start, end: Math.max(start, this.previous.end) };
  }

  /** A mistake that was understood, so that parsing goes on as if it were mended. */
  report(mistake: Mistake): void {
    if (this.failed || this.reportedAt === this.index) return;
    this.reportedAt = this.index;
    this.mistakes.push(mistake);
  }

  /** Reads the current token as `kind`. */
  correct(message: string, kind: TokenKind): void {
    this.report(misspelling(message, { start: this.token.start, end: this.token.end }, kind));
    this.next();
  }

  /** Reports that `text` is missing after the last token. */
  missing(message: string, text: string, span: Span = this.spanFrom(this.previous.start), hint?: string): void {
    const end = this.previous.end;
    const fix = { title: `Add ${text.trim()}`, span: { start: end, end }, text };
    this.report({ code: 'st-syntax', message, hint, span, fix });
  }

  fail(message: string, hint?: string, token: Token = this.token): void {
    const { start, end } = token.kind === 'end' ? this.previous : token;
    const own = token.kind === 'invalid' ? token.mistake : undefined;
    this.report(own ?? { code: 'st-syntax', message, hint, span: { start, end } });
    this.failed = true;
  }

  expected(what: string, hint?: string): void {
    if (this.failed) return;
    const found = this.token.kind === 'end' ? 'the text ends' : `found "${excerpt(this.text, this.token)}"`;
    this.fail(`Expected ${what}, but ${found}`, hint);
  }

  /** Whether the current token is a name that stands alone and looks like a slip for `keyword`. */
  atSlipFor(keyword: TokenKind): boolean {
    if (!this.at('name') || [':=', '(', '[', '.', ':', ',', '='].includes(this.peek().kind)) return false;
    return (
      (keyword.startsWith('END_') && this.atWord('END')) || nearest(String(this.token.value), [keyword]) !== undefined
    );
  }

  /** Reads the keyword that ends the block which `opener` began. */
  close(opener: Token, closer: TokenKind, hint?: string): void {
    if (this.accept(closer)) return;
    const word = String(opener.value).toUpperCase();
    const { kind } = this.token;
    if (this.atSlipFor(closer) || (kind.startsWith('END_') && !this.closers.includes(kind))) {
      this.correct(`${word} ends with ${closer}`, closer);
    } else if (!this.textLost) {
      this.missing(`This ${word} has no ${closer}`, `\n${closer}`, { start: opener.start, end: opener.end }, hint);
    }
  }

  /** Skips to a token that `resumes`, and ends the failure. */
  recover(resumes: (token: Token, insideBrackets: boolean) => boolean): void {
    this.failed = true;
    while (this.token.kind !== 'end' && !resumes(this.token, this.openBrackets > 0)) {
      const declares = [':=', ':', '=>'].includes(this.peek().kind) || this.previous.kind === '=>';
      if (this.token.kind === 'name' && declares) this.skippedNames.push(nameOf(this.token).key);
      this.next();
    }
    this.failed = false;
    this.openBrackets = 0;
    if (this.token.kind === 'end') this.reportedAt = this.index;
  }

  enter(): void {
    if (++this.depth > LIMITS.stDepth && this.token.kind !== 'end') this.giveUp();
  }

  /** Operators of different precedence nest too, without parentheses. A few may share each level of those. */
  stackOperator(): void {
    if (++this.operatorHeight > LIMITS.stDepth * OPERATORS_PER_LEVEL && !this.failed) this.giveUp();
  }

  /** Drops the rest of the text, so that every rule unwinds. */
  private giveUp(): void {
    this.mistakes.push({
      code: 'limit-exceeded',
      message: `Blocks and expressions are nested deeper than the limit of ${LIMITS.stDepth}`,
      span: this.spanFrom(this.previous.start),
    });
    this.recover(() => false);
    this.failed = this.textLost = true;
  }

  leave(levels = 1): void {
    this.depth -= levels;
  }

  /** One or more items with commas between them. */
  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }
}
