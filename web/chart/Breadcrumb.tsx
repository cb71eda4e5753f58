import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ChartStep } from '../../engine/documents/model.ts';
import { Button } from '../ui/Button.tsx';

interface BreadcrumbProps {
  label: string;
  trail: readonly ChartStep[];
  /** 0 is the outermost chart. */
  onChoose: (depth: number) => void;
}

export function Breadcrumb({ label, trail, onChoose }: BreadcrumbProps): ReactElement {
  const titles = [label, ...trail.map((step) => step.description || step.name)];
  return (
    <nav className="chart-breadcrumb" aria-label="Sub-charts">
      <ol>
        {titles.map((title, depth) => (
          <li key={depth}>
            {depth > 0 && <ChevronRight aria-hidden />}
            {depth === trail.length ? (
              <strong aria-current="location">{title}</strong>
            ) : (
              <Button variant="quiet" size="small" onClick={() => onChoose(depth)}>
                <span>{title}</span>
              </Button>
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}
