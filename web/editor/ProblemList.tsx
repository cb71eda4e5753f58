import { Check, OctagonX, TriangleAlert, Wrench } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { isComposite } from '../../engine/documents/levels.ts';
import type { Document } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { fixesFor } from '../../engine/edit/sequence/index.ts';
import { Button } from '../ui/Button.tsx';
import type { Remark } from './editor-store.ts';
import { placeName } from './places.ts';
import { useEditor, useEditorStore } from './use-editor.ts';

const ICONS = { error: OctagonX, warning: TriangleAlert };
const SEVERITIES = ['error', 'warning'] as const;
/** Nobody reads more, and each costs time at every keystroke. */
const LISTED = 100;

export function ProblemCount({ remarks }: { remarks: readonly Remark[] }): ReactElement[] {
  return SEVERITIES.flatMap((severity) => {
    const count = remarks.filter((remark) => remark.severity === severity).length;
    const Icon = ICONS[severity];
    if (count === 0) return [];
    return (
      <span key={severity} className="problem-count" data-severity={severity}>
        <Icon aria-hidden />
        {count}
        <span className="visually-hidden"> {count === 1 ? severity : `${severity}s`}</span>
      </span>
    );
  });
}

function placeOf(document: Document, remark: Remark | Problem): string {
  if ('line' in remark) return `Line ${remark.line}`;
  return placeName(document, remark.path);
}

export function ProblemList(): ReactElement {
  const { jumpTo, apply } = useEditorStore().getState();
  const document = useEditor((state) => state.document);
  const remarks = useEditor((state) => state.remarks);
  const editable = useEditor((state) => state.editable);
  const headingId = useId();
  const errorsFirst = SEVERITIES.flatMap((severity) => remarks.filter((remark) => remark.severity === severity));
  return (
    <section className="problems" aria-labelledby={headingId}>
      <div className="problems-head">
        <h2 id={headingId}>Problems</h2>
        <output className="row">
          <ProblemCount remarks={remarks} />
        </output>
      </div>
      {remarks.length === 0 && (
        <p className="problems-note">
          <Check aria-hidden />
          None. It is checked as you type.
        </p>
      )}
      <ul>
        {errorsFirst.slice(0, LISTED).map((remark, index) => {
          const { severity, message, hint, code } = remark;
          const Icon = ICONS[severity];
          const fixes = editable && isComposite(document) ? fixesFor(document, remark) : [];
          return (
            <li key={index}>
              <button type="button" className="problem" data-severity={severity} onClick={() => jumpTo(remark)}>
                <Icon aria-label={severity} />
                <span>{message}</span>
                {hint && fixes.length === 0 && code !== 'import-note' && <span className="muted">{hint}</span>}
                <span className="problem-place">
                  {placeOf(document, remark)} · <code>{code}</code>
                </span>
              </button>
              {fixes.length > 0 && (
                <div className="row problem-fixes">
                  {fixes.map(({ title, edit }) => (
                    <Button key={title} size="small" icon={Wrench} onClick={() => apply(edit())}>
                      {title}
                    </Button>
                  ))}
                </div>
              )}
            </li>
          );
        })}
        {remarks.length > LISTED && <li className="problems-note">And {remarks.length - LISTED} more.</li>}
      </ul>
    </section>
  );
}
