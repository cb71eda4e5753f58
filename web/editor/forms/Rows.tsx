import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useId, useRef, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Document } from '../../../engine/documents/model.ts';
import { Button } from '../../ui/Button.tsx';
import { useEditor, useEditorStore } from '../use-editor.ts';

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: string;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <section className="form-section" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        {about && <p className="muted small">{about}</p>}
      </div>
      {children}
    </section>
  );
}

interface RowsProps {
  /** What one row is, in lower case. */
  noun: string;
  /** Each column's heading and grid track. */
  columns: readonly (readonly [heading: string, track: string])[];
  /** `cells` are one for each column, and `below` takes the whole width. */
  rows: readonly { name: string; cells: ReactNode; below?: ReactNode }[];
  add?: () => Document;
  /** Other ways to add, beside that button. */
  adders?: ReactNode;
  remove: (index: number) => Document;
  move?: (from: number, to: number) => Document;
}

/** An editable table. Each row is a named group of fields, whose messages stand beneath it. */
export function Rows({ noun, columns, rows, add, adders, remove, move }: RowsProps): ReactElement {
  const { apply } = useEditorStore().getState();
  const editable = useEditor((state) => state.editable);
  const list = useRef<HTMLDivElement>(null);
  const applyThenFocus = (document: Document, selector: string): void => {
    flushSync(() => apply({ document }));
    const target = list.current?.querySelector<HTMLElement>(`:scope > ${selector}`) ?? list.current;
    target?.focus();
    if (target instanceof HTMLInputElement) target.select();
  };
  const row = (index: number): string => `fieldset:nth-of-type(${index + 1})`;
  const mover = (index: number, name: string, way: 'up' | 'down'): ReactNode => {
    const to = way === 'up' ? index - 1 : index + 1;
    return (
      move && (
        <Button
          variant="quiet"
          size="small"
          icon={way === 'up' ? ArrowUp : ArrowDown}
          data-way={way}
          aria-label={`Move ${name} ${way}`}
          aria-disabled={!(to in rows)}
          onClick={() => to in rows && applyThenFocus(move(index, to), `${row(to)} [data-way=${way}]`)}
        />
      )
    );
  };
  const tracks = [...columns.map(([, track]) => track), `calc(${move ? 3 : 1} * var(--control-height-sm))`].join(' ');
  return (
    <div className="form-rows" ref={list} tabIndex={-1} style={{ '--tracks': tracks } as CSSProperties}>
      {rows.length > 0 && (
        <div className="form-row form-headings" aria-hidden>
          {columns.map(([heading]) => (
            <span key={heading}>{heading}</span>
          ))}
        </div>
      )}
      {rows.map(({ name, cells, below }, index) => (
        <fieldset key={index} aria-label={`${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${name}`}>
          <div className="form-row">
            {cells}
            {editable && (
              <div className="form-row-buttons">
                {mover(index, name, 'up')}
                {mover(index, name, 'down')}
                <Button
                  variant="quiet"
                  size="small"
                  icon={Trash2}
                  aria-label={`Remove ${noun} ${name}`}
                  title={`Remove ${noun} ${name}`}
                  onClick={() => applyThenFocus(remove(index), '.form-add > .button')}
                />
              </div>
            )}
          </div>
          {below}
        </fieldset>
      ))}
      {!editable && rows.length === 0 && <p className="muted small">None.</p>}
      {editable && add && (
        <div className="form-add">
          <Button
            variant="quiet"
            size="small"
            icon={Plus}
            onClick={() => applyThenFocus(add(), `${row(rows.length)} .input`)}
          >
            Add {noun}
          </Button>
          {adders}
        </div>
      )}
    </div>
  );
}
