/** What one check leaves for the next, so that a keystroke in one piece does not pay for all the others. */
import type { PieceFacts, StepScope, StPiece } from '../source.ts';
import { parsePiece } from '../syntax/parse.ts';
import type { PieceTree, TypeSpec } from '../syntax/tree.ts';
import type { Globals, Scope } from './scope.ts';
import { isAggregate } from './types.ts';

/** Paths that were typed and erased again would otherwise pile up. */
const TAGS_PER_PIECE = 20;

interface Remembered {
  kind: StPiece['kind'];
  /** What the text was parsed with. */
  oddSteps: ReadonlySet<string>;
  tree: PieceTree;
  /** The last check that had this text. */
  round: number;
  /** Where its body had no problem: what was learnt, in which chart, and in which surroundings. */
  clean?: { facts: PieceFacts; chart: number; era: number };
}

function namesNoMembers(type: TypeSpec): boolean {
  return type.kind === 'array' ? namesNoMembers(type.element) : type.kind === 'named' || type.kind === 'invalid';
}

function isSameSet(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size === b.size && (a.size === 0 || [...a].every((name) => b.has(name)));
}

/**
 * All that a body's check depends on, besides its own text and the tags.
 * Undefined where a shared variable's type has no name to know it by.
 */
function surroundingsOf(
  { source, slots, types, skippedNames }: Globals,
  charts: readonly (StepScope | undefined)[],
  pieces: readonly { scope: Scope; tree: PieceTree }[],
): string | undefined {
  const named = new Set(types.values());
  if (slots.some(({ type }) => (isAggregate(type) || type.kind === 'enum') && !named.has(type))) return undefined;
  const steps = (ids: StepScope['actionSteps'] | undefined) => ids && [[...ids.keys()], [...ids.values()]];
  return JSON.stringify([
    source.declarations,
    slots.map(({ name, role, type }) => [name, role, type.name]),
    [...skippedNames],
    charts.map((chart) => [steps(chart?.steps), steps(chart?.actionSteps)]),
    pieces
      .filter(({ tree }) => !tree.variables.every(({ type }) => namesNoMembers(type)))
      .map(({ scope }) => scope.text),
  ]);
}

/** It holds the texts of the last check and no others, so it is never larger than one document. */
export class StMemory {
  readonly #texts = new Map<string, Remembered>();
  /** Of the check in hand, by piece. */
  #pieces: Remembered[] = [];
  #charts: (StepScope | undefined)[] = [];
  #round = 0;
  /** Grows whenever the surroundings change, which outdates all facts at once. */
  #era = 0;
  #surroundings: string | undefined;
  /** The answer for each tag path that was asked about in this era. */
  readonly #tags = new Map<string, string>();

  parse(globals: Globals): PieceTree[] {
    const round = ++this.#round;
    this.#pieces = globals.source.pieces.map(({ kind, text, scope }) => {
      const oddSteps = globals.oddSteps(scope);
      let known = this.#texts.get(text);
      if (known?.kind !== kind || !(known.oddSteps === oddSteps || isSameSet(known.oddSteps, oddSteps))) {
        known = { kind, oddSteps, tree: parsePiece(kind, text, oddSteps), round };
        this.#texts.set(text, known);
      }
      known.round = round;
      known.oddSteps = oddSteps;
      return known;
    });
    this.#texts.forEach((known, text) => known.round === round || this.#texts.delete(text));
    return this.#pieces.map(({ tree }) => tree);
  }

  /** To be called once everything is declared, and before any piece is recalled. */
  settle(globals: Globals, pieces: readonly { scope: Scope; tree: PieceTree }[]): void {
    this.#charts = [...new Set(pieces.map(({ scope }) => scope.chart))];
    const surroundings = surroundingsOf(globals, this.#charts, pieces);
    const isSame =
      surroundings !== undefined &&
      surroundings === this.#surroundings &&
      [...this.#tags].every(([path, answer]) => JSON.stringify(globals.tag(path)) === answer);
    if (!isSame) this.forget();
    this.#surroundings = surroundings;
  }

  /** `check` runs only for a piece that is new, or has a problem, whose advice may depend on anything. */
  recall(piece: number, { globals, chart: steps }: Scope, check: () => PieceFacts): PieceFacts {
    const known = this.#pieces[piece];
    const chart = this.#charts.indexOf(steps);
    // What follows STEP_ACTIVE is handed from piece to piece, in their order.
    const standsAlone = (): boolean => globals.followStepActive.size === 0;
    if (known?.clean?.era === this.#era && known.clean.chart === chart && standsAlone()) return known.clean.facts;
    const before = globals.problems.length;
    const facts = check();
    if (known && globals.problems.length === before && standsAlone()) known.clean = { facts, chart, era: this.#era };
    return facts;
  }

  /** To be called after the last piece. A path that names no tag is a problem, and so in no remembered piece. */
  noteTags({ tags }: Globals): void {
    for (const [path, answer] of tags) if (answer.ok) this.#tags.set(path, JSON.stringify(answer));
    if (this.#tags.size > TAGS_PER_PIECE * this.#pieces.length) this.forget();
  }

  forget(): void {
    this.#era++;
    this.#tags.clear();
  }
}
