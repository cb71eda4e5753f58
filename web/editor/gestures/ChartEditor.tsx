import { Plus, Workflow } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import type { ChartName } from '../../../engine/documents/model.ts';
import { createChart } from '../../../engine/edit/structure/index.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { CHARTS } from '../subject.ts';
import { useEditor, usePhase } from '../use-editor.ts';
import { OpenChart } from './OpenChart.tsx';
import './gestures.css';

function AbsentChart({ name }: { name: ChartName }): ReactElement {
  const verdict = createChart(usePhase(), name);
  const editable = useEditor((state) => state.editable);
  const apply = useEditor((state) => state.apply);
  const title = `${CHARTS[name].title.toLowerCase()} chart`;
  const action = editable && verdict.ok && (
    <Button variant="primary" icon={Plus} onClick={() => apply(verdict.value)}>
      Create the {title}
    </Button>
  );
  return (
    <EmptyState icon={Workflow} title={`This phase has no ${title}`} action={action}>
      {CHARTS[name].whenAbsent}
    </EmptyState>
  );
}

export function ChartEditor({ name }: { name: ChartName }): ReactElement {
  const chart = usePhase().spec[name];
  const exists = chart !== undefined;
  const editor = useRef<HTMLDivElement>(null);
  const existed = useRef(exists);
  // Creating or removing the chart takes away what had the focus.
  useEffect(() => {
    if (existed.current !== exists)
      editor.current?.querySelector<HTMLElement>('.chart-canvas, .empty-state button')?.focus();
    existed.current = exists;
  }, [exists]);
  return (
    <div className="gestures" ref={editor}>
      {chart ? <OpenChart name={name} chart={chart} editor={editor} /> : <AbsentChart name={name} />}
    </div>
  );
}
