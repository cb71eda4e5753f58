import type { ReactNode } from 'react';
import type { FieldPath } from '../../engine/documents/model.ts';
import type { ChartLayout, Point } from '../../engine/edit/layout/index.ts';
import type { OpenLevel } from './use-open-level.ts';

/** What an editor adds to the chart. Paths start at the chart. */
export interface ChartEditing {
  /** The last change was a keystroke in a text field. */
  typing: boolean;
  /** The editor keeps it, since a gesture with nothing selected acts on the level that is open. */
  openLevel: OpenLevel;
  /** Drawn as selected, besides the selection. */
  several: readonly FieldPath[];
  /** A click or an arrow key with Shift. */
  onExtend: (path: FieldPath, by: 'click' | 'key') => void;
  /** A double click, on a step's body or on any code. */
  onActivate: (field: 'name' | 'code') => void;
  /** A right click, at this point of the window. What is under it has been selected. */
  onMenu: (at: Point) => void;
  /** Laid over the drawing, in its coordinates. */
  overlay: (layout: ChartLayout) => ReactNode;
}
