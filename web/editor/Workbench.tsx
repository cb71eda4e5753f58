import { Redo2, Undo2 } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { isComposite } from '../../engine/documents/levels.ts';
import type { Document } from '../../engine/documents/model.ts';
import { chartAt, chartFieldsOf, chartOf } from '../../engine/edit/chart-path.ts';
import { stepNamed } from '../../engine/edit/sequence/index.ts';
import { preloadCodeEditor } from '../code/CodeEditor.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import type { Remark } from './editor-store.ts';
import { Inspector } from './forms/Inspector.tsx';
import { PhaseDeclarations } from './forms/PhaseDeclarations.tsx';
import { UnitForm } from './forms/UnitForm.tsx';
import { ChartEditor } from './gestures/ChartEditor.tsx';
import { ProblemCount, ProblemList } from './ProblemList.tsx';
import { CompositeDeclarations } from './sequence/CompositeDeclarations.tsx';
import { FalloutNote } from './sequence/FalloutNote.tsx';
import { RunOrder } from './sequence/RunOrder.tsx';
import { SimulateView } from './simulate/SimulateView.tsx';
import { CHARTS, type View } from './places.ts';
import { useEditor, useEditorStore } from './use-editor.ts';
import { YamlView } from './YamlView.tsx';
import './editor.css';

function tabsOf(document: Document, remarks: readonly Remark[], waiting: boolean): { id: View; label: ReactNode }[] {
  const tab = (id: View, title: ReactNode, owns: (remark: Remark) => boolean) => ({
    id,
    label: (
      <>
        {title}
        <ProblemCount remarks={remarks.filter((remark) => (waiting ? id === 'yaml' : owns(remark)))} />
      </>
    ),
  });
  const yaml = tab('yaml', 'YAML', () => document.kind === 'Scenario');
  if (document.kind === 'Scenario') return [yaml];
  const charts = chartFieldsOf(document).map((name) => {
    const title = (
      <span className="editor-tab" data-absent={!chartAt(document, name)}>
        {CHARTS[name].title}
        {!chartAt(document, name) && <span className="visually-hidden"> (none)</span>}
      </span>
    );
    return tab(name, title, ({ path }) => chartOf(path) === name);
  });
  if (document.kind === 'Unit') return [tab('declarations', 'Unit', ({ path }) => !chartOf(path)), ...charts, yaml];
  return [
    ...charts,
    tab('declarations', 'Declarations', ({ path }) => !chartOf(path)),
    ...(isComposite(document) ? [tab('order', 'Run order', () => false)] : []),
    yaml,
    tab('simulate', 'Simulate', () => false),
  ];
}

/** A field undoes its own typing. */
function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest('textarea, input:not([type=checkbox], [type=radio]), .code, [role=dialog]') !== null
  );
}

function UndoButtons(): ReactElement | null {
  const store = useEditorStore();
  const { past, future } = useEditor((state) => state.history);
  const { undo, redo, readOnly } = store.getState();
  useEffect(() => {
    const listening = new AbortController();
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y') || isTyping(event)) return;
      event.preventDefault();
      if (key === 'y' || event.shiftKey) redo();
      else undo();
    };
    window.addEventListener('keydown', onKeyDown, listening);
    return () => listening.abort();
  }, [undo, redo]);
  if (readOnly) return null;
  return (
    <div className="editor-undo">
      <Button
        variant="quiet"
        size="small"
        icon={Undo2}
        aria-label="Undo"
        title="Undo (Ctrl+Z)"
        aria-disabled={past.length === 0}
        onClick={undo}
      />
      <Button
        variant="quiet"
        size="small"
        icon={Redo2}
        aria-label="Redo"
        title="Redo (Ctrl+Shift+Z)"
        aria-disabled={future.length === 0}
        onClick={redo}
      />
    </div>
  );
}

function WaitingNotice(): ReactElement {
  const { jumpTo, show, remarks } = useEditorStore().getState();
  const [first] = remarks.filter(({ severity }) => severity === 'error');
  const action = (
    <Button size="small" onClick={() => (first ? jumpTo(first) : show('yaml'))}>
      Go to the YAML
    </Button>
  );
  return (
    <Notice tone="warning" title="Waiting for the YAML to be mended" action={action}>
      Your text is kept as you typed it. This is how the document stood when it could last be read.
    </Notice>
  );
}

function Content({ view, kind }: { view: View; kind: Document['kind'] }): ReactElement {
  if (view === 'yaml') return <YamlView />;
  if (view === 'simulate') return <SimulateView />;
  if (view === 'order') return <RunOrder />;
  if (view !== 'declarations') return <ChartEditor key={view} name={view} />;
  if (kind === 'Unit') return <UnitForm />;
  return kind === 'PhaseTemplate' ? <PhaseDeclarations /> : <CompositeDeclarations />;
}

/** The open tab is a part of the page's address, so a reload or a link comes back to it. A link may also ask for a step. */
function useTabInAddress(view: View): void {
  const store = useEditorStore();
  const [first] = useState(view);
  useLayoutEffect(() => {
    const { document, waiting, show, select } = store.getState();
    const query = new URLSearchParams(location.search);
    const asked = tabsOf(document, [], waiting).find(({ id }) => id === query.get('tab'));
    if (asked) show(asked.id);
    else if (isComposite(document)) select(stepNamed(document, query.get('step')));
  }, [store]);
  useEffect(() => {
    const address = new URL(location.href);
    address.searchParams.delete('step');
    if (view === first) address.searchParams.delete('tab');
    else address.searchParams.set('tab', view);
    history.replaceState(history.state, '', address);
  }, [view, first]);
}

export function Workbench(): ReactElement {
  const { show } = useEditorStore().getState();
  const document = useEditor((state) => state.document);
  const remarks = useEditor((state) => state.remarks);
  const waiting = useEditor((state) => state.waiting);
  const view = useEditor((state) => state.view);
  const isChart = chartFieldsOf(document).some((name) => name === view);

  useTabInAddress(view);
  useEffect(preloadCodeEditor, []);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const backToChart = ({ key, target, defaultPrevented }: KeyboardEvent): void => {
      if (key !== 'Escape' || defaultPrevented || !(target instanceof Element && target.closest('.editor-side')))
        return;
      body.current?.querySelector<HTMLElement>('.chart-canvas')?.focus();
    };
    window.addEventListener('keydown', backToChart, listening);
    return () => listening.abort();
  }, []);

  return (
    <div className="editor-body" data-view={isChart ? 'chart' : view} ref={body}>
      <Tabs
        label="Parts of the document"
        tabs={tabsOf(document, remarks, waiting)}
        value={view}
        onChange={show}
        aside={<UndoButtons />}
      >
        {waiting && view !== 'yaml' && <WaitingNotice />}
        <div className="editor-panes">
          <div className="editor-main">
            <Content view={view} kind={document.kind} />
          </div>
          {view !== 'simulate' && (
            <aside className="editor-side" aria-label={isChart ? 'Selection and problems' : 'Problems found'}>
              {isChart && <Inspector />}
              <ProblemList />
              <FalloutNote />
            </aside>
          )}
        </div>
      </Tabs>
    </div>
  );
}
