import { useMemo } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Document } from '../../../engine/documents/model.ts';
import { sameData } from '../../../engine/edit/compare.ts';
import { isSubject, type Subject } from '../../../engine/scenario/index.ts';
import type { EditorStore, Remark } from '../editor-store.ts';
import { useEditor, useEditorStore } from '../use-editor.ts';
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
    keepScript(stage.subject, { setting: stage.setting, script: live.halt?.script ?? script });
  });
  simulators.set(editor, simulator);
  return simulator;
}

export function useSession<Selected>(selector: (state: SessionState) => Selected): Selected {
  return useStore(useSimulator().session, selector);
}

export function useSubject(): Subject {
  const document = useEditor((state) => state.document);
  if (!isSubject(document)) throw new Error('Only a phase or what is above it can be simulated');
  return document;
}

/** The stored units and templates that the draft may run with. */
export function useDocuments(): Document[] {
  const known = useEditor((state) => state.known);
  const { kind, metadata } = useSubject();
  return useMemo(
    () =>
      known.filter((each) => each.kind !== 'Scenario' && (each.kind !== kind || each.metadata.name !== metadata.name)),
    [known, kind, metadata.name],
  );
}

/** The draft can run only when there are none. */
export function useErrors(): Remark[] {
  return useEditor((state) => state.remarks).filter(({ severity }) => severity === 'error');
}

export function useIsDraft(subject: Subject | undefined): boolean {
  const draft = useSubject();
  return useMemo(() => sameData(subject, draft), [subject, draft]);
}
