/** Above the phase, steps run as they are listed. A drawing that says otherwise would mislead whoever reads it. */
import type { FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { checkSt } from '../st/index.ts';
import type { Level, OutlineChart, Piece } from './outline.ts';
import type { Review } from './review.ts';

interface Difference {
  message: string;
  hint: string;
  path: FieldPath;
}

const REORDER =
  'List the steps in the order in which they are drawn, or draw them in the order in which they are listed.';
const ONE_CHAIN = 'Draw one chain through the steps as they are listed. Only a phase can branch or loop.';

/** `sound` are the levels in whose links no mistake was found. */
export function warnOrder(outline: OutlineChart, sound: readonly Level[], review: Review): void {
  const { facts } = checkSt({ declarations: '', variables: [], pieces: outline.pieces, tag: () => ({ ok: true }) });
  const alwaysTrue = ({ id }: Piece): boolean => {
    const { empty, shape } = facts[id] ?? {};
    return empty || (shape?.kind === 'constant' && shape.value);
  };
  for (const level of sound) {
    const lost = ['transitions', 'divergences'].some((field) => review.damage.within([...level.path, field]));
    if (lost || !level.steps.every(({ reachable }) => reachable)) continue;
    const branch = firstBranch(level);
    const differences = branch ? [branch] : [firstOutOfOrder(level) ?? [], conditions(level, alwaysTrue)].flat();
    for (const difference of differences) review.report({ code: 'order-differs-from-graph', ...difference });
  }
}

function firstBranch({ chart, steps, path }: Level): Difference | undefined {
  const outcome = 'but every step will run, one after another, as they are listed';
  const [divergence] = chart.divergences ?? [];
  if (divergence) {
    const message = `The divergence ${quote(divergence.name)} is drawn with branches, ${outcome}`;
    return { message, hint: ONE_CHAIN, path: [...path, 'divergences', 0] };
  }
  const fork = steps.find(({ exits }) => exits.length > 1);
  const second = fork?.exits[1];
  return (
    second && {
      message: `More than one way is drawn out of ${quote(fork.spec.name)}, ${outcome}`,
      hint: ONE_CHAIN,
      path: second.path,
    }
  );
}

/** Every step is reachable and has one way out at most, so the drawing is one chain, which may end in a loop. */
function firstOutOfOrder({ chart, steps, path }: Level): Difference | undefined {
  const first = steps[0]?.spec.name;
  if (first !== undefined && first !== chart.initialStep) {
    const message = `The drawing starts at ${quote(chart.initialStep)}, but ${quote(first)} is listed first, and will run first`;
    return { message, hint: REORDER, path: [...path, 'initialStep'] };
  }
  for (const [index, { spec, exits }] of steps.entries()) {
    const [exit] = exits;
    const [drawn, next] = [exit?.targets[0], steps[index + 1]];
    if (!exit || !drawn || drawn === next) continue;
    const way = `The drawing leads from ${quote(spec.name)} to ${quote(drawn.spec.name)}`;
    return next
      ? {
          message: `${way}, but ${quote(next.spec.name)} is listed next, and will run next`,
          hint: REORDER,
          path: exit.path,
        }
      : { message: `${way}, but each step runs once, and the chart will end there`, hint: ONE_CHAIN, path: exit.path };
  }
  return undefined;
}

function conditions({ steps }: Level, alwaysTrue: (condition: Piece) => boolean): Difference[] {
  return steps.flatMap(({ spec, exits: [exit] }) => {
    if (!exit?.condition || alwaysTrue(exit.condition)) return [];
    return {
      message: `This condition is never read: the next step starts as soon as ${quote(spec.name)} completes`,
      hint: 'Remove it. To wait for something, do so in a phase.',
      path: exit.condition.path,
    };
  });
}
