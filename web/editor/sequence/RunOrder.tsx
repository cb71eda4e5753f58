import { useMemo, type ReactElement } from 'react';
import { Link } from 'wouter';
import { formatDuration, secondsToMs } from '../../../engine/documents/duration.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';
import { runOrder, type OrderedElement } from '../../../engine/edit/sequence/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { counted } from '../library/kinds.ts';
import { useDesk } from '../use-editor.ts';
import { useTrail } from './use-trail.ts';
import './sequence.css';

function TemplateCell({ element: { kind, template, step } }: { element: OrderedElement }): ReactElement {
  const { hrefDownTo } = useTrail();
  if (!template) return <span className="muted">{step.subChart ? 'Inline' : 'Not chosen'}</span>;
  if (!template.stored) return <>{template.name} (not in the library)</>;
  return <Link href={hrefDownTo({ kind, name: template.name, step: step.name })}>{template.name}</Link>;
}

/** The document with every template expanded. */
export function RunOrder(): ReactElement {
  const desk = useDesk();
  const elements = useMemo(() => runOrder(desk), [desk]);
  const phases = elements.filter(({ kind }) => kind === 'PhaseTemplate').length;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
    <section className="form" aria-label="Run order" tabIndex={0}>
      <table className="table sequence-order">
        <caption className="muted">
          {elements.length > LIMITS.elementsPerBatch
            ? `A batch has at most ${LIMITS.elementsPerBatch} elements, and this has more. These come first.`
            : `${counted(phases, 'phase')}, one at a time from top to bottom, by the latest version of each template.`}
        </caption>
        <thead>
          <tr>
            <th>Order</th>
            <th>Step</th>
            <th>Level</th>
            <th>Template</th>
            <th>Runs on</th>
            <th>Budget</th>
          </tr>
        </thead>
        <tbody>
          {elements.map((element) => {
            const { number, depth, step, description, kind, place, budgetSeconds } = element;
            return (
              <tr key={number} data-phase={kind === 'PhaseTemplate'}>
                <td>{number}</td>
                <th scope="row">
                  <div style={{ marginLeft: `calc(${depth} * var(--space-4))` }}>
                    {step.name}
                    {description && <p className="muted">{description}</p>}
                  </div>
                </th>
                <td>{KIND_WORDS[kind].one}</td>
                <td>
                  <TemplateCell element={element} />
                </td>
                <td>
                  {place ?? (
                    <span className="muted">{desk.document.kind === 'Recipe' ? 'The batch’s unit' : 'Inherited'}</span>
                  )}
                </td>
                <td>
                  {budgetSeconds === null ? (
                    <span className="muted">None</span>
                  ) : (
                    formatDuration(secondsToMs(budgetSeconds))
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
