/** Runs the ST checker over a document's pieces, and keeps what it learns for the warnings. */
import { type BuiltinUse, checkSt, type PieceFacts, recheckSt, type StProblem, type StSource } from '../st/index.ts';
import type { Piece } from './outline.ts';
import type { Review } from './review.ts';

export interface StCheck extends StSource {
  pieces: readonly Piece[];
  /** Names whose declaration has a known mistake, so that what ST makes of them means nothing. */
  doubtful?: readonly string[];
  /** Lets the caller put a problem in its own words. */
  reword?: (problem: StProblem) => StProblem;
}

export interface CheckedSt {
  /** Undefined for a piece with problems, of which little is known. */
  facts(piece: Piece | null): PieceFacts | undefined;
  uses(piece: Piece | null): readonly BuiltinUse[];
  isEmpty(piece: Piece): boolean;
}

const UNKNOWN_NAME: ReadonlySet<string> = new Set([
  'undefined-variable',
  'unknown-function',
  'unknown-step',
  'step-active-unknown-step',
]);

export function checkPieces(source: StCheck, review: Review): CheckedSt {
  const analysis = review.memory ? recheckSt(source, review.memory) : checkSt(source);
  const doubtful = new Set(source.doubtful?.map((name) => name.toLowerCase()));
  const flawed = new Set<StProblem['piece']>();
  const roles = new Set<string>();
  for (const problem of analysis.problems) {
    flawed.add(problem.piece);
    const { code, message, hint, span, fix } = source.reword?.(problem) ?? problem;
    const piece = problem.piece === 'declarations' ? undefined : source.pieces[problem.piece];
    const text = piece?.text ?? source.declarations;
    if (UNKNOWN_NAME.has(code)) {
      const name = text.slice(span.start, span.end).replace(/^['"]|['"]$|\.[tx]$/gi, '');
      if (doubtful.has(name.toLowerCase()) || review.damage.mentions(name)) continue;
    }
    if (code === 'st-type' && doubtful.size > 0 && wordsOf(text).some((word) => doubtful.has(word))) continue;
    // A role that was left out of cmRoles is one mistake, however often it is used.
    if (code === 'unknown-role' && roles.has(message)) continue;
    if (code === 'unknown-role') roles.add(message);
    review.report({ code, message, hint, span, fix, path: piece?.path ?? ['spec', 'functionsST'] });
  }
  const facts = (piece: Piece | null): PieceFacts | undefined =>
    piece && !flawed.has(piece.id) ? analysis.facts[piece.id] : undefined;
  return {
    facts,
    uses: (piece) => (piece ? (analysis.facts[piece.id]?.uses ?? []) : []),
    isEmpty: (piece) => facts(piece)?.empty ?? false,
  };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/[^\p{L}\p{N}_]+/u);
}
