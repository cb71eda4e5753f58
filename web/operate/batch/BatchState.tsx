import { Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PhaseState } from '../../../engine/documents/model.ts';
import { Badge } from '../../ui/Badge.tsx';
import { StateBadge } from '../StateBadge.tsx';

/** A batch in a queue is Running, but at a glance that word would say that something moves. */
export function BatchState({ state, queued = false }: { state: PhaseState; queued?: boolean }): ReactElement {
  if (!queued || state !== 'Running') return <StateBadge state={state} />;
  return (
    <span className="live-value">
      <Badge icon={Hourglass}>Waiting</Badge>
    </span>
  );
}
