import type { ReactElement } from 'react';
import type { OutputSpec, Scalar } from '../../../engine/documents/model.ts';
import { showOutcome } from '../../ui/show.ts';
import '../readings.css';
import './record.css';

interface ValuesProps {
  title: string;
  declared: OutputSpec[] | undefined;
  values: Record<string, Scalar>;
}

export function Values({ title, declared = [], values }: ValuesProps): ReactElement {
  const assigned = new Map(Object.entries(values));
  return (
    <section className="phase-values" aria-label={title}>
      <h2>{title}</h2>
      {declared.length === 0 && <p className="muted small">This phase has none.</p>}
      <dl className="readings">
        {declared.map(({ name, type, unit, description }) => {
          const value = assigned.get(name);
          return (
            <div key={name}>
              <dt title={description}>{name}</dt>
              <dd className={value === undefined ? 'unassigned' : undefined}>
                {value === undefined ? 'not assigned' : showOutcome(value, { type, unit })}
              </dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}
