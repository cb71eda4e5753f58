import type { ReactElement } from 'react';
import type { PhaseState } from '../../../engine/documents/model.ts';
import { Meter } from '../../ui/Meter.tsx';
import { STATE_LOOKS } from '../StateBadge.tsx';
import './phase-count.css';

export function PhaseCount({ done, of, state }: { done: number; of: number; state: PhaseState }): ReactElement {
  return (
    <span className="phase-count">
      <span className="live-value">
        {done} of {of} {of === 1 ? 'phase' : 'phases'} done
      </span>
      <Meter value={done} of={of} tone={STATE_LOOKS[state].tone} />
    </span>
  );
}
