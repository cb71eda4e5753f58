import { OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Flag } from './scene.ts';

export function FlagMark({ flag }: { flag: Flag | null }): ReactElement | null {
  if (!flag) return null;
  return (
    <span className="chart-flag" data-severity={flag.severity} title={flag.message}>
      {flag.severity === 'error' ? <OctagonX aria-hidden /> : <TriangleAlert aria-hidden />}
    </span>
  );
}
