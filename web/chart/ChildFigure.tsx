import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ChildCard } from '../../engine/edit/layout/index.ts';
import { placed } from './look.ts';

function sourceOf({ template, inline }: ChildCard): string {
  return template ?? (inline ? 'inline' : 'not chosen');
}

export function childFacts(child: ChildCard, runs: boolean): (string | false | null)[] {
  return [
    runs && `Runs as number ${child.order}`,
    `${child.level} ${sourceOf(child)}`,
    child.place && `On ${child.place}`,
  ];
}

interface ChildFigureProps {
  step: string;
  child: ChildCard;
  opens: boolean;
}

/** The canvas answers the button's click, and has a key for it. */
export function ChildFigure({ step, child, opens }: ChildFigureProps): ReactElement {
  const { order, level, template, inline, place, bindings, box } = child;
  return (
    <div className="chart-child" style={placed(box)}>
      <span className="chart-order" title={`Runs as number ${order}`}>
        {order}
      </span>
      <div className="chart-child-text">
        <div>
          {level}
          {place && (
            <>
              {' on '}
              <strong>{place}</strong>
            </>
          )}
        </div>
        <div className="chart-child-name" data-named={template !== null}>
          {sourceOf(child)}
        </div>
        {bindings.map((binding, index) => (
          <code key={index} title={binding}>
            {binding}
          </code>
        ))}
      </div>
      {opens && (template !== null || inline) && (
        <button type="button" className="chart-open" tabIndex={-1} aria-label={`Open ${step}`} title={`Open ${step}`}>
          <ChevronRight aria-hidden />
        </button>
      )}
    </div>
  );
}
