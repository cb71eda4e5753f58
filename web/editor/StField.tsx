import { useMemo, useState, type ReactElement } from 'react';
import type { PhaseSpec } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { samePath } from '../../engine/edit/chart-path.ts';
import { openTextField, type Reach } from '../../engine/edit/text-field.ts';
import { CodeEditor } from '../code/CodeEditor.tsx';
import { Choice } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { placeName, type Subject } from './subject.ts';

const PLACEHOLDERS = { Action: 'No action', Condition: 'No condition', Declarations: 'No functions or types' };

export interface StFieldContext {
  spec: PhaseSpec;
  /** The whole document. */
  text: string;
  /** Undefined for a user who may not edit. */
  onText: ((text: string) => void) | undefined;
  problems: readonly Problem[];
  jump: { problem: Problem } | null;
}

interface StFieldProps extends StFieldContext {
  field: NonNullable<Subject['field']>;
  /** The title of what the field belongs to. */
  of: string;
}

/** Every keystroke is written into the document as it was on opening, so undoing them all leaves no trace. */
export function StField({
  field: { path, label },
  of,
  spec,
  text,
  onText,
  problems,
  jump,
}: StFieldProps): ReactElement {
  const [opened] = useState(() => openTextField(text, path));
  const [places] = useState(() => [path, ...(opened.ok ? opened.value.sharedWith : [])]);
  const [draft, setDraft] = useState<{ typed: string; reach: Reach; refusal?: string }>({
    typed: opened.ok ? opened.value.value : '',
    reach: 'here',
  });
  // Admission reports a problem in shared text once, at the first place that has it.
  const own = useMemo(
    () => problems.filter((problem) => places.some((place) => samePath(place, problem.path))),
    [problems, places],
  );
  if (!opened.ok) return <Notice tone="danger">{opened.message}</Notice>;
  const { value, sharedWith, write } = opened.value;

  const change = (typed: string, reach: Reach): void => {
    const written = write(typed, reach);
    setDraft({ typed, reach, refusal: written.ok ? undefined : written.message });
    if (written.ok) onText?.(written.value);
  };
  const parted = draft.reach === 'here' && draft.typed.trimEnd() !== value;

  return (
    <>
      {onText && sharedWith.length > 0 && (
        <Notice title={parted ? 'This now has its own copy' : 'The same text serves other places'}>
          <p>{sharedWith.map((other) => placeName(spec, other)).join('; ')}.</p>
          <Choice
            type="checkbox"
            checked={draft.reach === 'everywhere'}
            onChange={({ target }) => change(draft.typed, target.checked ? 'everywhere' : 'here')}
          >
            Change those too
          </Choice>
        </Notice>
      )}
      {draft.refusal && <Notice tone="danger">{draft.refusal}</Notice>}
      <h3 className="inspector-label">
        {label}
        <span>{onText ? 'Esc, then Tab, leaves the editor' : 'Read-only'}</span>
      </h3>
      <CodeEditor
        label={`${label} of ${of}`}
        language="st"
        initialText={value}
        placeholder={PLACEHOLDERS[label]}
        onChange={onText && ((typed) => change(typed, draft.reach))}
        problems={parted ? own.filter((problem) => samePath(path, problem.path)) : own}
        jump={jump && samePath(jump.problem.path, path) ? jump : null}
      />
    </>
  );
}
