import { useDeferredValue, useMemo, useState, type KeyboardEvent, type ReactElement, type RefObject } from 'react';
import { useLocation } from 'wouter';
import { isComposite, type ChildName } from '../../../engine/documents/levels.ts';
import type { Chart, FieldPath } from '../../../engine/documents/model.ts';
import { chartOf, type ChartField } from '../../../engine/edit/chart-path.ts';
import type { Point } from '../../../engine/edit/layout/index.ts';
import { addChild, addInline } from '../../../engine/edit/sequence/index.ts';
import { link, type LinkKind, type StructureEdit } from '../../../engine/edit/structure/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { ChartView } from '../../chart/ChartView.tsx';
import type { ChartEditing } from '../../chart/editing.ts';
import { CHARTS } from '../places.ts';
import { TemplatePicker } from '../sequence/TemplatePicker.tsx';
import { useTrail } from '../sequence/use-trail.ts';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { CLIPBOARD_EVENTS, putOnClipboard, useClipboardEvents } from './clipboard.ts';
import { keyOf, verdictOf, type Command, type Effect, type Placing, type Situation } from './command.ts';
import { CommandMenu } from './CommandMenu.tsx';
import { COMMANDS } from './commands.ts';
import { Handles } from './Handles.tsx';
import { deskOf } from './sequence-commands.ts';
import { ShortcutList } from './ShortcutList.tsx';
import { TargetPicker } from './TargetPicker.tsx';
import { Toolbar } from './Toolbar.tsx';
import { useAnnouncement } from './use-announcement.tsx';
import { useSituation } from './use-situation.ts';

interface OpenChartProps {
  name: ChartField;
  chart: Chart;
  editor: RefObject<HTMLElement | null>;
}

/** Beside what has the focus: a button, or the chart's selected element. */
function menuPlace(): Point {
  const focused = document.activeElement ?? document.body;
  const element = document.getElementById(focused.getAttribute('aria-activedescendant') ?? '');
  const { left, top, bottom } = (element ?? focused).getBoundingClientRect();
  return element || focused.matches('button') ? { x: left, y: bottom + 4 } : { x: left + 16, y: top + 16 };
}

export function OpenChart({ name, chart, editor }: OpenChartProps): ReactElement {
  const { apply, select, requestFocus } = useEditorStore().getState();
  // The list of problems comes first, and the chart's marks a moment after.
  const remarks = useDeferredValue(useEditor((state) => state.remarks));
  const typing = useEditor(({ history }) => history.present.group !== undefined && history.future.length === 0);
  const marks = useMemo(
    () => remarks.filter(({ path }) => chartOf(path) === name).map((each) => ({ ...each, path: each.path.slice(2) })),
    [remarks, name],
  );
  const { situation, openLevel, selection, several, selectAll, extend } = useSituation(name, chart);
  const { commands } = situation;
  const abovePhase = isComposite(situation.document) ? situation.document.kind : undefined;
  const [, navigate] = useLocation();
  const { hrefDownTo } = useTrail();
  const [placing, setPlacing] = useState<Placing | null>(null);
  const [menu, setMenu] = useState<Point | null>(null);
  const [dialog, setDialog] = useState<LinkKind | 'shortcuts' | null>(null);
  const { announce, announcement } = useAnnouncement();
  const focusChart = (): void =>
    editor.current?.querySelector<HTMLElement>('.chart-canvas')?.focus({ preventScroll: true });

  const carryOut = (verdict: Verdict<Effect>, data?: DataTransfer | null): void => {
    if (!verdict.ok) return announce(verdict.message);
    const { edit, copy, select: chosen, open, focus, show, pick, visit } = verdict.value;
    if (visit) return navigate(hrefDownTo(visit));
    if (show === 'menu') return setMenu(menuPlace());
    focusChart();
    if (copy) putOnClipboard(copy, data);
    if (edit) apply(edit);
    if (open) openLevel.open(open);
    if (chosen) selectAll(chosen);
    if (focus) requestFocus(focus);
    if (show) setDialog(show);
    if (pick) setPlacing(pick);
    announce(edit?.note ?? (copy ? 'Copied' : null));
  };
  const run = (command: Command, changes?: Partial<Situation>, data?: DataTransfer | null): void =>
    carryOut(verdictOf(command, { ...situation, ...changes }), data);
  const make = (verdict: Verdict<StructureEdit>): void =>
    carryOut(verdict.ok ? { ok: true, value: { edit: verdict.value } } : verdict);
  const connect = (at: FieldPath, kind: LinkKind, to: string): void => make(link(situation.document, at, kind, to));
  const add = (child: ChildName, where: Placing): void => {
    const desk = deskOf(situation);
    make(where === 'inline' ? addInline(desk, situation.at, child) : addChild(desk, situation.at, child, where));
  };
  useClipboardEvents(editor, commands, run);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.target instanceof Element && event.target.matches('.chart-canvas'))) return;
    const command = Object.values(commands).find(({ keys }) => keys.includes(keyOf(event)));
    if (!command || CLIPBOARD_EVENTS.some((type) => commands[type] === command)) return;
    event.preventDefault();
    run(command);
  };
  const whole = (path: FieldPath): FieldPath => ['spec', name, ...path];
  const openStep = (step: string): void => {
    const { path, chart: open } = situation.level;
    run(commands.open, { at: whole([...path, 'steps', open.steps.findIndex((each) => each.name === step)]) });
  };
  const editing: ChartEditing = {
    typing,
    openLevel,
    several,
    onExtend: (path, by) => extend(whole(path), by),
    onActivate: (field) => {
      if (abovePhase) run(commands.open);
      else if (situation.editable) run(field === 'name' ? commands.rename : COMMANDS.code);
    },
    onMenu: setMenu,
    overlay: (layout) =>
      situation.editable && (
        <Handles
          layout={layout}
          situation={situation}
          onRun={(command, at) => {
            select(at);
            run(command, { at });
          }}
          onLink={connect}
        />
      ),
  };

  return (
    <>
      <Toolbar situation={situation} typing={typing} onRun={run} />
      <div className="gestures-chart" onKeyDownCapture={onKeyDown} onContextMenu={(event) => event.preventDefault()}>
        <ChartView
          chart={chart}
          label={`${CHARTS[name].title} chart`}
          selection={selection}
          onSelect={(path) => select(path && whole(path))}
          marks={marks}
          abovePhase={abovePhase}
          onOpenStep={abovePhase && openStep}
          editing={editing}
        />
        {announcement}
      </div>
      {menu && (
        <CommandMenu
          key={`${menu.x} ${menu.y}`}
          at={menu}
          situation={situation}
          onClose={() => setMenu(null)}
          onClosed={(command) => (command ? run(command) : document.activeElement === document.body && focusChart())}
        />
      )}
      {placing && (
        <TemplatePicker
          title={placing === 'inline' ? 'First step of the sub-chart' : 'Add a step'}
          path={placing === 'inline' ? [...situation.at, 'subChart'] : situation.at}
          onPick={(child) => add(child, placing)}
          onClose={() => setPlacing(null)}
        />
      )}
      {dialog === 'shortcuts' && <ShortcutList commands={commands} onClose={() => setDialog(null)} />}
      {dialog && dialog !== 'shortcuts' && (
        <TargetPicker
          kind={dialog}
          situation={situation}
          onPick={(to) => connect(situation.at, dialog, to)}
          onClose={() => setDialog(null)}
        />
      )}
    </>
  );
}
