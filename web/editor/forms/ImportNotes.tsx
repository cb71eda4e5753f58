import { Check, StickyNote } from 'lucide-react';
import { useId, useRef, type MouseEvent, type ReactElement } from 'react';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import { Button } from '../../ui/Button.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { useFocusOn } from './use-binding.tsx';

function ImportNote({ path, text, onResolve }: { path: FieldPath; text: string; onResolve: () => void }): ReactElement {
  const editable = useEditor((state) => state.editable);
  const jump = useEditor((state) => (state.jump && samePath(state.jump.remark.path, path) ? state.jump : null));
  const button = useRef<HTMLButtonElement>(null);
  const id = useId();
  useFocusOn(jump, button);
  // The second half of a double click would land on the next note.
  const onClick = ({ detail }: MouseEvent): unknown => detail < 2 && onResolve();
  return (
    <li>
      <span id={id}>{text}</span>
      <Button ref={button} size="small" icon={Check} aria-describedby={id} disabled={!editable} onClick={onClick}>
        Resolve
      </Button>
    </li>
  );
}

/** `path` is that of a step's `importNotes`. */
export function ImportNotes({ path, notes }: { path: FieldPath; notes: string[] }): ReactElement {
  const store = useEditorStore();
  const section = useRef<HTMLElement>(null);
  const resolve = (index: number): void => {
    const { document, apply, requestFocus } = store.getState();
    const isLast = notes.length === 1;
    apply({ document: setAt(document, isLast ? path : [...path, index], undefined) });
    // Not to the next button, where a key that is held would resolve notes unread.
    if (isLast) requestFocus('code');
    else section.current?.focus({ preventScroll: true });
  };
  return (
    <section ref={section} className="import-notes" aria-label="Import notes" tabIndex={-1}>
      <h3>
        <StickyNote aria-hidden />
        Import notes ({notes.length})
      </h3>
      <p className="muted">Make the step do what is meant, then resolve each note. Until then the phase cannot run.</p>
      <ul>
        {notes.map((text, index) => (
          <ImportNote key={`${index} ${text}`} path={[...path, index]} text={text} onResolve={() => resolve(index)} />
        ))}
      </ul>
    </section>
  );
}
