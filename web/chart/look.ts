import type { CSSProperties, HTMLAttributes } from 'react';
import type { Alteration } from '../../engine/edit/diff-chart.ts';
import type { Box } from '../../engine/edit/layout/index.ts';
import { ALTERATIONS } from './alterations.ts';
import type { Flag, LiveStep } from './scene.ts';

/** One shape's share of the scene. */
export interface Look {
  /** Null where the shape is only a part of an element. */
  element: { domId: string; label: string } | null;
  selected: boolean;
  flag: Flag | null;
  live: LiveStep | null;
  completed: boolean;
  unreached: boolean;
  alteration: Alteration | null;
  opens: boolean;
}

export function placed({ x, y, width, height }: Box): CSSProperties {
  return { left: x, top: y, width, height };
}

type FigureAttributes = HTMLAttributes<HTMLElement> & {
  'data-selected': boolean;
  'data-unreached': boolean;
  'data-altered': Alteration | null;
};

/** Names an element to a screen reader by its label, then `facts`, then its problems. Mere lines are hidden from it. */
export function figureAttributes(
  { element, selected, flag, unreached, alteration }: Look,
  facts: (string | false | null)[],
): FigureAttributes {
  const states = { 'data-selected': selected, 'data-unreached': unreached, 'data-altered': alteration };
  if (!element) return { 'aria-hidden': true, ...states };
  const problems = flag && `${flag.severity === 'error' ? 'Error' : 'Warning'}: ${flag.message}`;
  return {
    id: element.domId,
    role: 'group',
    'aria-label': [
      element.label,
      alteration && ALTERATIONS[alteration].word,
      ...facts,
      unreached && 'Never reached',
      problems,
    ]
      .filter(Boolean)
      .join('. '),
    'aria-current': selected,
    ...states,
  };
}
