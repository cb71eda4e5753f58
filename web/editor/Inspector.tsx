import { MousePointerClick } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FieldPath } from '../../engine/documents/model.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { StField, type StFieldContext } from './StField.tsx';
import { looseSubjects, type Subject } from './subject.ts';

interface InspectorProps extends StFieldContext {
  subject: Subject | null;
  onSelect: (path: FieldPath) => void;
}

export function Inspector({ subject, onSelect, ...context }: InspectorProps): ReactElement {
  if (!subject) {
    return (
      <section className="inspector" aria-label="Selection">
        <EmptyState icon={MousePointerClick} title="Select a step or a transition">
          Its Structured Text opens here. In the chart, the arrow keys select too.
        </EmptyState>
        <h2 className="inspector-label">Outside the charts</h2>
        <ul className="inspector-loose">
          {looseSubjects(context.spec).map(({ path, kind, title }) => (
            <li key={path.join()}>
              <Button variant="quiet" onClick={() => onSelect(path)}>
                <span>{title}</span>
                <span className="muted">{kind}</span>
              </Button>
            </li>
          ))}
        </ul>
      </section>
    );
  }
  const { kind, title, description, note, field } = subject;
  return (
    <section className="inspector" aria-label="Selection">
      <div className="inspector-head">
        <p className="inspector-kind">{kind}</p>
        <h2>{title}</h2>
        {description && <p>{description}</p>}
        {note && <p className="muted small">{note}</p>}
      </div>
      {field && <StField key={field.path.join()} field={field} of={title} {...context} />}
    </section>
  );
}
