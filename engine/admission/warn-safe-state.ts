/** Whether a hold leaves the plant safe, and whether the phase can come back from one. */
import type { ChartName } from '../documents/model.ts';
import type { Finding } from '../documents/problem.ts';
import { quote } from '../documents/spelling.ts';
import { BUILTIN_TRAITS, type HostBuiltin, type PieceFacts } from '../st/index.ts';
import type { CheckedSt } from './check-st.ts';
import type { OutlineChart, Piece } from './outline.ts';
import type { PhaseOutline } from './phase-outline.ts';
import type { Review } from './review.ts';

export function edgeHint(builtin: HostBuiltin): string {
  return builtin === 'WAIT'
    ? 'Wait with a guard on the transition instead, such as step.T >= T#5s.'
    : 'Keep this chart to READ, WRITE and MESSAGE.';
}

interface EdgeObstacle extends Pick<Finding, 'hint' | 'path' | 'span'> {
  /** Such as `it calls WAIT`. */
  reason: string;
}

/** What keeps the holding chart from running on the unit alone. */
export function* edgeObstacles(
  { charts }: Pick<PhaseOutline, 'charts'>,
  factsOf: (piece: Piece) => PieceFacts | undefined,
): Generator<EdgeObstacle> {
  const { holdingChart } = charts;
  if (!holdingChart) return;
  // The same chart often serves for stopping and aborting too, and what it assigns there is its own.
  const own = new Set(holdingChart.pieces.map(({ text }) => text));
  const others = Object.values<OutlineChart>(charts).flatMap(({ pieces }) =>
    pieces.filter(({ text }) => !own.has(text)),
  );
  const shared = new Set(others.flatMap((piece) => [...(factsOf(piece)?.assigns ?? [])]));
  const called = new Set<HostBuiltin>();
  for (const piece of holdingChart.pieces) {
    const facts = factsOf(piece);
    for (const { builtin, span } of facts?.uses ?? []) {
      if (BUILTIN_TRAITS[builtin].edgeSafe || called.has(builtin)) continue;
      called.add(builtin);
      yield { reason: `it calls ${builtin}`, hint: edgeHint(builtin), path: piece.path, span };
    }
    for (const [name, span] of facts?.reads ?? []) {
      if (!shared.delete(name)) continue;
      const reason = `it reads ${quote(name)}, which another chart assigns`;
      yield { reason, hint: 'Use a parameter, a constant or a READ.', path: piece.path, span };
    }
  }
}

export function warnNotEdgeArmable(phase: PhaseOutline, st: CheckedSt, review: Review): void {
  for (const { reason, ...rest } of edgeObstacles(phase, (piece) => st.facts(piece))) {
    const message = `The holding chart cannot run on the unit alone, should the link to it fail: ${reason}`;
    review.report({ code: 'not-edge-armable', message, ...rest });
  }
}

const PAIRS: [writer: ChartName, needed: ChartName, message: string, hint: string][] = [
  [
    'actionChart',
    'holdingChart',
    'The action chart writes to the plant, and the phase has no holdingChart to make that safe on a Hold',
    'Add a holdingChart that shuts what this opens.',
  ],
  [
    'holdingChart',
    'restartingChart',
    'The holding chart writes to the plant, and the phase has no restartingChart to undo that on a Restart',
    "Add a restartingChart that restores what each step needs: IF STEP_ACTIVE('step') THEN … END_IF.",
  ],
];

export function warnNoSafeExit({ charts }: PhaseOutline, st: CheckedSt, review: Review): void {
  for (const [writer, needed, message, hint] of PAIRS) {
    if (charts[needed] || review.damage.at(['spec', needed])) continue;
    for (const piece of charts[writer]?.pieces ?? []) {
      const write = piece.kind === 'action' ? st.uses(piece).find(({ builtin }) => builtin === 'WRITE') : undefined;
      if (!write) continue;
      review.report({ code: 'no-safe-exit', message, hint, path: piece.path, span: write.span });
      break;
    }
  }
}
