import { useMemo } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { PhaseTemplate, Unit } from '../../../engine/documents/model.ts';
import { sameData } from '../../../engine/edit/compare.ts';
import type { EditorStore, Remark } from '../editor-store.ts';
import { useEditor, useEditorStore, usePhase } from '../use-editor.ts';
import { keepScript } from './kept-script.ts';
import { createSessionStore, type SessionState, type SessionStore } from './session-store.ts';
import { createSuiteStore, type SuiteState } from './suite-store.ts';

export type Part = 'by-hand' | 'scenarios';

interface Simulator {
  part: StoreApi<Part>;
  session: SessionStore;
  suite: StoreApi<SuiteState>;
}

const simulators = new WeakMap<EditorStore, Simulator>();

/** What the Simulate tab keeps for as long as the document is open. */
export function useSimulator(): Simulator {
  return simulatorOf(useEditorStore());
}

function simulatorOf(editor: EditorStore): Simulator {
  const known = simulators.get(editor);
  if (known) return known;
  const simulator = {
    part: createStore<Part>()(() => 'by-hand'),
    session: createSessionStore(),
    suite: createSuiteStore(),
  };
  simulator.session.subscribe(({ live }) => {
    if (!live) return;
    const { stage, script } = live.recording;
    keepScript(stage.phase.metadata.name, { setting: stage.setting, script: live.halt?.script ?? script });
  });
  simulators.set(editor, simulator);
  return simulator;
}

export function useSession<Selected>(selector: (state: SessionState) => Selected): Selected {
  return useStore(useSimulator().session, selector);
}

export function useUnits(): Unit[] {
  const known = useEditor((state) => state.known);
  return useMemo(() => known.filter((each) => each.kind === 'Unit'), [known]);
}

/** The draft can run only when there are none. */
export function useErrors(): Remark[] {
  return useEditor((state) => state.remarks).filter(({ severity }) => severity === 'error');
}

export function useIsDraft(phase: PhaseTemplate | undefined): boolean {
  const draft = usePhase();
  return useMemo(() => sameData(phase, draft), [phase, draft]);
}
