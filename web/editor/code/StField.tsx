import { useId, useMemo, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import { FieldService } from '../../../engine/edit/language/field-service.ts';
import { stAt, withSt } from '../../../engine/edit/language/fields.ts';
import { CodeEditor, type CodeSize } from '../../code/CodeEditor.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';

interface StFieldProps {
  path: FieldPath;
  /** The accessible name. */
  label: string;
  placeholder?: string;
  size?: CodeSize;
  /** It takes the focus when the store asks for the code. */
  focusable?: boolean;
}

function OpenField({ path, label, placeholder, size = 'block', focusable = false }: StFieldProps): ReactElement {
  const store = useEditorStore();
  const group = useId();
  const value = useEditor((state) => stAt(state.document, path));
  const editable = useEditor((state) => state.editable);
  const problems = useEditor(useShallow((state) => state.remarks.filter((remark) => samePath(remark.path, path))));
  const asked = useEditor(({ jump }) => (jump && samePath(jump.remark.path, path) ? jump : null));
  const jump = useMemo(() => asked && { problem: asked.remark }, [asked]);
  const focus = useEditor((state) => (focusable && state.focus?.field === 'code' ? state.focus : null));

  const change = (text: string): void => {
    const { apply, document } = store.getState();
    apply({ document: withSt(document, path, text) }, group);
  };
  return (
    <CodeEditor
      label={label}
      language="st"
      value={value}
      size={size}
      placeholder={placeholder}
      onChange={editable ? change : undefined}
      onTravel={(way) => store.getState()[way]()}
      assistant={{ service: () => new FieldService(store.getState(), path), apply: store.getState().apply }}
      problems={problems}
      jump={jump}
      focus={focus}
    />
  );
}

/** The Structured Text at `path` in the open document. Each field has its own editor, and so its own undo steps. */
export function StField(props: StFieldProps): ReactElement {
  return <OpenField key={props.path.join()} {...props} />;
}
