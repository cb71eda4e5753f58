import { useMemo, type ReactElement } from 'react';
import type { ChartName } from '../../../engine/documents/model.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import { CHARTS } from '../subject.ts';
import { useEditor, usePhase } from '../use-editor.ts';

export function ChartEditor({ name }: { name: ChartName }): ReactElement {
  const chart = usePhase().spec[name];
  const selected = useEditor((state) => state.selection);
  const select = useEditor((state) => state.select);
  const selection = useMemo(() => selected?.slice(2) ?? null, [selected]);
  if (!chart) return <p>{CHARTS[name].whenAbsent}</p>;
  return (
    <ChartView
      chart={chart}
      label={`${CHARTS[name].title} chart`}
      selection={selection}
      onSelect={(path) => select(path && ['spec', name, ...path])}
    />
  );
}
