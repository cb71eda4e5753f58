import { useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState, type ReactElement } from 'react';
import { samePath } from '../../engine/edit/chart-path.ts';
import { readDraft } from '../../engine/edit/draft.ts';
import { CodeEditor } from '../code/CodeEditor.tsx';
import { useEditor, useEditorStore } from './use-editor.ts';

/** A longer text takes too long to read at every key, and is read once the typing pauses. */
const READ_AT_ONCE_CHARACTERS = 15_000;
const PAUSE_MS = 300;
const NEW_UNDO_AFTER_MS = 2_000;

/** The document's own text. What is typed here is kept as typed, whether or not it loads. */
export function YamlView(): ReactElement {
  const store = useEditorStore();
  const { text } = useEditor((state) => state.revision);
  const known = useEditor((state) => state.known);
  const readOnly = useEditor((state) => state.readOnly);
  const asked = useEditor((state) => state.jump);
  const [unread, setUnread] = useState<string | null>(null);
  const waiting = useRef<{ text: string; timer: number }>(null);
  const burst = useRef({ group: '', lastKeyMs: -Infinity });

  const read = (): void => {
    const typed = waiting.current;
    if (!typed) return;
    clearTimeout(typed.timer);
    waiting.current = null;
    store.getState().setText(typed.text, burst.current.group);
    setUnread(null);
  };
  const change = (typed: string): void => {
    const nowMs = performance.now();
    const { group, lastKeyMs } = burst.current;
    burst.current = { group: nowMs - lastKeyMs > NEW_UNDO_AFTER_MS ? `yaml ${nowMs}` : group, lastKeyMs: nowMs };
    clearTimeout(waiting.current?.timer);
    waiting.current = { text: typed, timer: window.setTimeout(read, PAUSE_MS) };
    if (typed.length <= READ_AT_ONCE_CHARACTERS) read();
    else setUnread(typed);
  };
  // Whatever may save, undo or leave comes after these, and must find the last keys in the document.
  const catchUp = useEffectEvent(read);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ['focusout', 'pointerdown', 'beforeunload'])
      window.addEventListener(type, () => catchUp(), options);
    window.addEventListener(
      'keydown',
      (event) => (event.ctrlKey || event.metaKey) && event.key === 's' && catchUp(),
      options,
    );
    return () => {
      listening.abort();
      catchUp();
    };
  }, []);

  const checked = useDeferredValue(text);
  const { problems } = useMemo(() => readDraft(checked, known), [checked, known]);
  const jump = useMemo(() => {
    const problem =
      asked && problems.find(({ code, path }) => code === asked.remark.code && samePath(path, asked.remark.path));
    return problem ? { problem } : null;
  }, [asked, problems]);

  return (
    <CodeEditor
      label="YAML"
      language="yaml"
      value={unread ?? text}
      onChange={readOnly ? undefined : change}
      onTravel={(way) => {
        read();
        store.getState()[way]();
      }}
      problems={problems}
      jump={jump}
    />
  );
}
