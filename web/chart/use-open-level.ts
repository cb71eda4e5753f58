import { useMemo, useState } from 'react';
import type { Chart, FieldPath } from '../../engine/documents/model.ts';
import { levelNamed, locate, type Level } from '../../engine/edit/chart-path.ts';

export interface OpenLevel {
  level: Level;
  /** By the names of the enclosing steps, outermost first. */
  open: (names: readonly string[]) => void;
}

/** The chart or sub-chart on show. Each new selection opens the one that it is in. */
export function useOpenLevel(chart: Chart, selection: FieldPath | null): OpenLevel {
  const [opened, open] = useState<readonly string[]>([]);
  const [shownSelection, setShownSelection] = useState<FieldPath | null>(null);
  if (selection !== shownSelection) {
    setShownSelection(selection);
    if (selection) open(locate(chart, selection).level.trail.map((step) => step.name));
  }
  return useMemo(() => ({ level: levelNamed(chart, opened), open }), [chart, opened]);
}
