import { useEffect, useEffectEvent, useId, type KeyboardEvent, type ReactElement } from 'react';
import { useStore } from 'zustand';
import type { Document } from '../../../engine/documents/model.ts';
import type { Edit } from '../../../engine/edit/edit.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { Field, Input } from '../../ui/Field.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';
import { keepUnapplied, placeKey, unappliedIn } from './unapplied.ts';
import { undoByKey } from './undo-keys.ts';
import { useBinding, useFocusOn, type BoundProps } from './use-binding.tsx';

export interface CheckedFieldProps extends BoundProps {
  /** The value in the document, as text. */
  show: (value: unknown) => string;
  /** The edit that the typed text, trimmed, asks for. */
  edit: (text: string, document: Document) => Verdict<Edit>;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Takes the store's 'name' focus. */
  focusable?: boolean;
}

export function sentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message}.`;
}

/**
 * A box whose text can be refused, such as a name or a number. It is applied only when the author has finished,
 * so that the `1m` on the way to a mistyped `1m3x` never reaches the document.
 */
export function CheckedField(props: CheckedFieldProps): ReactElement {
  const { path, label, show, edit, placeholder, suggestions, focusable } = props;
  const store = useEditorStore();
  const { value, notes, ref, control } = useBinding<HTMLInputElement>(props);
  const key = useEditor((state) => placeKey(state.document, path));
  const typed = useStore(unappliedIn(store), (entries) => entries.get(key));
  const request = useEditor(({ focus }) => (focusable && focus?.field === 'name' ? focus : null));
  useFocusOn(request ?? typed?.recall ?? null, ref);
  const listId = useId();
  const shown = show(value);

  const finish = (): void => {
    const entry = unappliedIn(store).getState().get(key);
    if (!entry) return;
    const { document, apply } = store.getState();
    const verdict = entry.text.trim() === shown ? undefined : edit(entry.text.trim(), document);
    keepUnapplied(store, key, verdict?.ok === false ? { ...entry, refusal: sentence(verdict.message) } : null);
    if (verdict?.ok) apply(verdict.value);
  };

  // None of these is sure to blur the box, and each must find its text in the document.
  const finishBefore = useEffectEvent((event: Event) => {
    const isSaving =
      event instanceof window.KeyboardEvent && (event.ctrlKey || event.metaKey) && /^s$/i.test(event.key);
    if (event.type === 'keydown' ? isSaving : event.target !== ref.current) finish();
  });
  const isTyping = typed !== undefined && typed.refusal === undefined;
  useEffect(() => {
    if (!isTyping) return undefined;
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown', 'beforeunload'])
      window.addEventListener(type, (event) => finishBefore(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isTyping]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!typed) undoByKey(event, store);
    else if (event.key === 'Enter' && !event.nativeEvent.isComposing) finish();
    else if (event.key === 'Escape') {
      event.preventDefault();
      keepUnapplied(store, key, null);
    }
  };

  const error = typed?.refusal && `${typed.refusal} ${shown ? `It stays ${shown}.` : 'It stays empty.'}`;
  return (
    <Field label={label} hint={error ? undefined : notes} error={error}>
      <Input
        {...control}
        ref={ref}
        aria-invalid={Boolean(error) || control['aria-invalid']}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        list={suggestions && listId}
        value={typed?.text ?? shown}
        onChange={({ target }) => keepUnapplied(store, key, { path, label, text: target.value })}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((word) => (
            <option key={word}>{word}</option>
          ))}
        </datalist>
      )}
    </Field>
  );
}
