import { Check, Circle, Ellipsis, Hand, OctagonX, Pause, Play, Square, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PhaseState } from '../../engine/documents/model.ts';
import { Badge, type Tone } from '../ui/Badge.tsx';

export const STATE_LOOKS: Record<PhaseState, { tone: Tone; icon: LucideIcon }> = {
  Idle: { tone: 'neutral', icon: Circle },
  Running: { tone: 'active', icon: Play },
  Pausing: { tone: 'active', icon: Ellipsis },
  Paused: { tone: 'warning', icon: Pause },
  Holding: { tone: 'warning', icon: Ellipsis },
  Held: { tone: 'warning', icon: Hand },
  Restarting: { tone: 'active', icon: Ellipsis },
  Stopping: { tone: 'warning', icon: Ellipsis },
  Stopped: { tone: 'neutral', icon: Square },
  Aborting: { tone: 'danger', icon: Ellipsis },
  Aborted: { tone: 'danger', icon: OctagonX },
  Resetting: { tone: 'active', icon: Ellipsis },
  Complete: { tone: 'neutral', icon: Check },
};

export function StateBadge({ state }: { state: PhaseState }): ReactElement {
  return (
    <span className="live-value">
      <Badge {...STATE_LOOKS[state]}>{state}</Badge>
    </span>
  );
}
