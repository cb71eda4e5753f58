import { useMemo, useState } from 'react';
import { isComposite } from '../../../engine/documents/levels.ts';
import type { Chart, FieldPath } from '../../../engine/documents/model.ts';
import { samePath, startsWith, type ChartField } from '../../../engine/edit/chart-path.ts';
import { useOpenLevel, type OpenLevel } from '../../chart/use-open-level.ts';
import { useEditor } from '../use-editor.ts';
import { useCopied } from './clipboard.ts';
import type { Situation } from './command.ts';
import { COMMANDS } from './commands.ts';
import { SEQUENCE_COMMANDS } from './sequence-commands.ts';

interface Place {
  situation: Situation;
  openLevel: OpenLevel;
  /** These two start at the chart, as its view wants them. */
  selection: FieldPath | null;
  several: readonly FieldPath[];
  /** The last is the one that the inspector shows. */
  selectAll: (paths: readonly FieldPath[]) => void;
  /** Adds a step to those selected. A second click, or a key back the way it came, takes one away. */
  extend: (path: FieldPath, by: 'click' | 'key') => void;
}

function isStep(path: FieldPath): boolean {
  return path.at(-2) === 'steps';
}

export function useSituation(name: ChartField, chart: Chart): Place {
  const document = useEditor((state) => state.document);
  const known = useEditor((state) => state.known);
  const commands = isComposite(document) ? SEQUENCE_COMMANDS : COMMANDS;
  const editable = useEditor((state) => state.editable);
  const select = useEditor((state) => state.select);
  const current = useEditor(({ selection }) => (selection && startsWith(selection, ['spec', name]) ? selection : null));
  const copied = useCopied();
  const selection = useMemo(() => current?.slice(2) ?? null, [current]);
  const openLevel = useOpenLevel(chart, selection);
  const { level } = openLevel;

  // The store knows of one selection. The others last for as long as that very one does.
  const [chosen, setChosen] = useState<readonly FieldPath[]>([]);
  const selected = useMemo(() => (chosen.at(-1) === current ? chosen : current ? [current] : []), [chosen, current]);
  const several = useMemo(() => selected.map((path) => path.slice(2)), [selected]);
  const situation = useMemo(
    () => ({
      document,
      known,
      commands,
      editable,
      name,
      level,
      selected,
      copied,
      at: current ?? ['spec', name, ...level.path],
    }),
    [document, known, commands, editable, name, level, selected, copied, current],
  );

  const selectAll = (paths: readonly FieldPath[]): void => {
    setChosen(paths);
    select(paths.at(-1) ?? null);
  };
  const extend = (path: FieldPath, by: 'click' | 'key'): void => {
    const others = isStep(path) ? selected.filter((each) => isStep(each) && !samePath(each, path)) : [];
    if (by === 'click' && others.length > 0 && selected.some((each) => samePath(each, path))) selectAll(others);
    else if (by === 'key' && samePath(selected.at(-2) ?? [], path)) selectAll(selected.slice(0, -1));
    else selectAll([...others, path]);
  };
  return { situation, openLevel, selection, several, selectAll, extend };
}
