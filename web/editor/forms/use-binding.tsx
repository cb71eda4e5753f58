import { OctagonX, TriangleAlert } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ReactElement, type ReactNode, type RefObject } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import { getAt } from '../../../engine/edit/edit.ts';
import type { Remark } from '../editor-store.ts';
import { useEditor } from '../use-editor.ts';
import './forms.css';

export interface BoundProps {
  path: FieldPath;
  label: string;
  /** One line on what the field does. */
  hint?: string;
}

const ICONS = { error: OctagonX, warning: TriangleAlert };

/** The field that mends it. Admission puts a missing timeout on the step's name, as a file has no line for it. */
function fieldOf({ code, path }: Remark): FieldPath {
  return code === 'step-timeout-missing' ? path.with(-1, 'timeoutSeconds') : path;
}

/** What admission says of the places that `concern` the caller. */
export function Remarks({ concern }: { concern: (path: FieldPath) => boolean }): ReactElement[] {
  const remarks = useEditor(useShallow((state) => state.remarks.filter((remark) => concern(fieldOf(remark)))));
  return remarks.map(({ code, severity, message, hint }, index) => {
    const Icon = ICONS[severity];
    return (
      <span key={index} className="form-remark" data-severity={severity}>
        <Icon aria-label={severity} />
        <span>
          {message}. {code === 'step-timeout-missing' ? 'Fill in one of these two, or give a reason below.' : hint}
        </span>
      </span>
    );
  });
}

/** A request stays in the store once it is met, and must not pull the focus to the next field that appears. */
const met = new WeakSet<object>();

export function useFocusOn(request: object | null, ref: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    if (!request || met.has(request)) return;
    met.add(request);
    ref.current?.focus();
    if (ref.current instanceof HTMLInputElement) ref.current.select();
  }, [request, ref]);
}

interface Binding<Control> {
  value: unknown;
  /** The remarks and the hint. */
  notes: ReactNode;
  /** The same for as long as the control has the focus, so that what is done in one visit is one undo. */
  group: string;
  ref: RefObject<Control | null>;
  control: { disabled: boolean; 'aria-invalid': boolean; onBlur: () => void };
}

/** Ties a control to a place in the open document. */
export function useBinding<Control extends HTMLElement>({ path, hint }: BoundProps): Binding<Control> {
  const isHere = (other: FieldPath): boolean => samePath(other, path);
  const value = useEditor((state) => getAt(state.document, path));
  const editable = useEditor((state) => state.editable);
  const invalid = useEditor(({ remarks }) =>
    remarks.some((each) => each.severity === 'error' && isHere(fieldOf(each))),
  );
  const remarked = useEditor(({ remarks }) => remarks.some((each) => isHere(fieldOf(each))));
  const ref = useRef<Control>(null);
  const jump = useEditor((state) => (state.jump && isHere(fieldOf(state.jump.remark)) ? state.jump : null));
  useFocusOn(jump, ref);
  const [visit, setVisit] = useState(0);
  const id = useId();
  return {
    value,
    notes: remarked ? <Remarks concern={isHere} /> : hint,
    group: JSON.stringify([id, visit, path]),
    ref,
    control: { disabled: !editable, 'aria-invalid': invalid, onBlur: () => setVisit(visit + 1) },
  };
}
