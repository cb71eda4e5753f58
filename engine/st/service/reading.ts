/** One text as the service sees it: by its tokens, which a mistake elsewhere does not hide, and what the checker learnt. */
import type { Span } from '../../documents/problem.ts';
import type { StDeclared } from '../check/check.ts';
import type { Scope } from '../check/scope.ts';
import type { StPlace } from '../source.ts';
import { tokenize } from '../syntax/lexer.ts';
import { QUOTES } from '../syntax/literals.ts';
import type { Token } from '../syntax/token.ts';
import type { TypeSpec } from '../syntax/tree.ts';

/** A pair of brackets, as it stands at some token inside it. */
export interface Bracket {
  opener: '(' | '[';
  /** The name before a parenthesis. */
  callee: Token | undefined;
  /** How many commas came before. */
  argument: number;
  /** Of an argument that is given by name, in lower case. */
  argumentName: string | undefined;
  outer: Bracket | undefined;
}

/** No expression holds one of these, so a bracket that is still open there was never closed. */
const ENDS_EXPRESSION = /^(?:;|THEN|DO|OF|ELSE|ELSIF|END_.*)$/;

export function keyOf(token: Token | undefined): string {
  return String(token?.value ?? '').toLowerCase();
}

export function holds({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}

function bracketAfter(tokens: readonly Token[], index: number, open: Bracket | undefined): Bracket | undefined {
  const before = tokens[index - 1];
  const kind = tokens[index]?.kind ?? 'end';
  if (kind === '(' || kind === '[') {
    const callee = kind === '(' && before?.kind === 'name' ? before : undefined;
    return { opener: kind, callee, argument: 0, argumentName: undefined, outer: open };
  }
  if (!open || ENDS_EXPRESSION.test(kind)) return undefined;
  if (kind === ')' || kind === ']') return open.outer;
  if (kind === ',') return { ...open, argument: open.argument + 1, argumentName: undefined };
  return kind === ':=' || kind === '=>' ? { ...open, argumentName: keyOf(before) } : open;
}

export class Reading {
  readonly analysis: StDeclared;
  readonly piece: StPlace['piece'];
  readonly text: string;
  readonly tokens: readonly Token[];
  /** The innermost bracket that is open after each token. */
  readonly brackets: readonly (Bracket | undefined)[];
  readonly #scope: Scope;

  constructor(analysis: StDeclared, piece: StPlace['piece']) {
    this.analysis = analysis;
    this.piece = piece;
    this.#scope = (piece !== 'declarations' && analysis.pieces[piece]?.scope) || analysis.top;
    const { text, chart, globals } = this.#scope;
    this.text = text;
    this.tokens = tokenize(text, chart && globals.oddSteps(chart));
    let open: Bracket | undefined;
    this.brackets = this.tokens.map((_, index) => (open = bracketAfter(this.tokens, index, open)));
  }

  /** In the declarations, the function that `offset` is in. One that is not closed yet goes on to the next. */
  functionAt(offset: number): StDeclared['functions'][number] | undefined {
    if (this.piece !== 'declarations') return undefined;
    const last = this.analysis.functions.findLast(({ tree }) => tree.span.start <= offset);
    if (!last || offset < last.tree.span.end) return last;
    return /END_?FUNCTION;?$/i.test(this.text.slice(last.tree.span.start, last.tree.span.end)) ? undefined : last;
  }

  scopeAt(offset: number): Scope {
    return this.functionAt(offset)?.scope ?? this.#scope;
  }

  /** The types that are written out in the declarations of the routine at `offset`. */
  typesAt(offset: number): TypeSpec[] {
    const tree = this.piece === 'declarations' ? this.functionAt(offset)?.tree : this.analysis.pieces[this.piece]?.tree;
    const result = tree && 'result' in tree && tree.result ? [tree.result] : [];
    return [...result, ...(tree?.variables ?? []).map(({ type }) => type)];
  }

  /** What is between the quotes of a string, also of one that is not closed yet. */
  contentOf({ kind, start, end }: Token): Span | undefined {
    if (kind === 'string') return { start: start + 1, end: end - 1 };
    return kind === 'invalid' && QUOTES.has(this.text.charAt(start)) ? { start: start + 1, end } : undefined;
  }
}
