import { Check, OctagonX, TriangleAlert } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import type { PhaseSpec } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { placeName } from './subject.ts';

const ICONS = { error: OctagonX, warning: TriangleAlert };
const SEVERITIES = ['error', 'warning'] as const;
/** Nobody reads more, and each costs time at every keystroke. */
const LISTED = 100;

export function ProblemCount({ problems }: { problems: readonly Problem[] }): ReactElement[] {
  return SEVERITIES.flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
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

interface ProblemListProps {
  spec: PhaseSpec;
  problems: readonly Problem[];
  onJump: (problem: Problem) => void;
}

export function ProblemList({ spec, problems, onJump }: ProblemListProps): ReactElement {
  const headingId = useId();
  const errorsFirst = SEVERITIES.flatMap((severity) => problems.filter((problem) => problem.severity === severity));
  return (
    <section className="problems" aria-labelledby={headingId}>
      <div className="inspector-label">
        <h2 id={headingId}>Problems</h2>
        <output className="row">
          <ProblemCount problems={problems} />
        </output>
      </div>
      {problems.length === 0 && (
        <p className="problems-note">
          <Check aria-hidden />
          None. The phase is checked as you type.
        </p>
      )}
      <ul>
        {errorsFirst.slice(0, LISTED).map((problem, index) => {
          const { severity, message, hint, code, path } = problem;
          const Icon = ICONS[severity];
          return (
            <li key={index}>
              <button type="button" className="problem" data-severity={severity} onClick={() => onJump(problem)}>
                <Icon aria-label={severity} />
                <span>{message}</span>
                {hint && <span className="muted">{hint}</span>}
                <span className="problem-place">
                  {placeName(spec, path)} · <code>{code}</code>
                </span>
              </button>
            </li>
          );
        })}
        {problems.length > LISTED && <li className="problems-note">And {problems.length - LISTED} more.</li>}
      </ul>
    </section>
  );
}
