/** Fields that write each change into the document at once. */
import { useId, type ReactElement } from 'react';
import type { Document } from '../../../engine/documents/model.ts';
import { setField } from '../../../engine/edit/declarations.ts';
import { setAt } from '../../../engine/edit/edit.ts';
import { Choice, Field, Select, TextArea } from '../../ui/Field.tsx';
import { useEditorStore } from '../use-editor.ts';
import { undoByKey } from './undo-keys.ts';
import { useBinding, type BoundProps } from './use-binding.tsx';

/** Any text. It is a text area because a one-line box would drop the line breaks of what a file holds. */
export function TextField(props: BoundProps & { placeholder?: string }): ReactElement {
  const { path, label, placeholder } = props;
  const store = useEditorStore();
  const { value, notes, group, ref, control } = useBinding<HTMLTextAreaElement>(props);
  const write = (text: string): void => {
    const { document, apply } = store.getState();
    apply({ document: setField(document, path, text || undefined) }, group);
  };
  return (
    <Field label={label} hint={notes}>
      <TextArea
        {...control}
        ref={ref}
        rows={1}
        placeholder={placeholder}
        value={typeof value === 'string' ? value : ''}
        onChange={({ target }) => write(target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && !event.shiftKey) event.preventDefault();
          undoByKey(event, store);
        }}
      />
    </Field>
  );
}

interface ChoiceFieldProps<Value> extends BoundProps {
  options: readonly (readonly [value: Value, title: string])[];
  /** The option in force, where that is not just the value at `path`. */
  chosen?: Value;
  edit?: (value: Value, document: Document) => Document;
}

export function ChoiceField<Value>(props: ChoiceFieldProps<Value>): ReactElement {
  const { path, label, options, chosen, edit = (value, document) => setField(document, path, value) } = props;
  const store = useEditorStore();
  const { value, notes, group, ref, control } = useBinding<HTMLSelectElement>(props);
  const index = options.findIndex(([option]) => option === (chosen ?? value));
  const choose = (option: (typeof options)[number] | undefined): void => {
    const { history, document, apply } = store.getState();
    // The arrow keys choose every option on the way, and what one of those dropped must not stay lost.
    const before = history.present.group === group ? history.past.at(-1)?.document : undefined;
    if (option) apply({ document: edit(option[0], before ?? document) }, group);
  };
  return (
    <Field label={label} hint={notes}>
      <Select
        {...control}
        ref={ref}
        value={options[index]?.[1] ?? String(value)}
        onChange={({ target }) => choose(options[target.selectedIndex])}
      >
        {options.map(([, title]) => (
          <option key={title}>{title}</option>
        ))}
        {index < 0 && <option disabled>{String(value)}</option>}
      </Select>
    </Field>
  );
}

interface SwitchFieldProps extends BoundProps {
  /** What the document means by leaving the field out. */
  whenAbsent?: boolean;
  /** The box is ticked where the field is false. */
  inverted?: boolean;
  edit?: (on: boolean, document: Document) => Document;
}

export function SwitchField(props: SwitchFieldProps): ReactElement {
  const { path, label, whenAbsent = false, inverted = false } = props;
  const { edit = (on, document) => setAt(document, path, on === whenAbsent ? undefined : on) } = props;
  const store = useEditorStore();
  const { value, notes, ref, control } = useBinding<HTMLInputElement>(props);
  const notesId = useId();
  const flip = (ticked: boolean): void => {
    const { document, apply } = store.getState();
    apply({ document: edit(ticked !== inverted, document) });
  };
  return (
    <div className="field form-switch">
      <Choice
        {...control}
        ref={ref}
        type="checkbox"
        aria-describedby={notesId}
        checked={Boolean(value ?? whenAbsent) !== inverted}
        onChange={({ target }) => flip(target.checked)}
      >
        {label}
      </Choice>
      <div id={notesId} className="field-notes">
        {notes}
      </div>
    </div>
  );
}
