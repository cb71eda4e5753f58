import { Plus, Workflow } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { chartAt, type ChartField } from '../../../engine/edit/chart-path.ts';
import { createChart } from '../../../engine/edit/structure/index.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { CHARTS } from '../places.ts';
import { useEditor } from '../use-editor.ts';
import { OpenChart } from './OpenChart.tsx';
import './gestures.css';

function AbsentChart({ name }: { name: ChartField }): ReactElement {
  const document = useEditor((state) => state.document);
  const verdict = createChart(document, name);
  const editable = useEditor((state) => state.editable);
  const apply = useEditor((state) => state.apply);
  const title = `${CHARTS[name].title.toLowerCase()} chart`;
  const action = editable && verdict.ok && (
    <Button variant="primary" icon={Plus} onClick={() => apply(verdict.value)}>
      Create the {title}
    </Button>
  );
  return (
    <EmptyState
      icon={Workflow}
      title={`This ${document.kind === 'Unit' ? 'unit' : 'phase'} has no ${title}`}
      action={action}
    >
      {CHARTS[name].whenAbsent}
    </EmptyState>
  );
}

export function ChartEditor({ name }: { name: ChartField }): ReactElement {
  const chart = useEditor((state) => chartAt(state.document, name));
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
