import { Circle, Flag, Hourglass } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { topStateOf, type JobState, type JobTopState } from '../../engine/jobs/index.ts';
import { STATE_LOOKS } from '../operate/StateBadge.tsx';
import { Badge } from '../ui/Badge.tsx';

export const TOP_STATE_WORDS: Record<JobTopState, string> = {
  NotAllowedToStart: 'Not allowed to start',
  AllowedToStart: 'Allowed to start',
  Running: 'Running',
  Interrupted: 'Interrupted',
  Ended: 'Ended',
  Aborted: 'Aborted',
};

const LOOKS: Record<JobTopState, Omit<ComponentProps<typeof Badge>, 'children'>> = {
  NotAllowedToStart: { icon: Circle },
  AllowedToStart: { icon: Hourglass },
  Running: STATE_LOOKS.Running,
  Interrupted: STATE_LOOKS.Held,
  // No tick, since a job also ends when its batch is stopped.
  Ended: { icon: Flag },
  Aborted: STATE_LOOKS.Aborted,
};

export function JobStateBadge({ state }: { state: JobState }): ReactElement {
  const top = topStateOf(state);
  const saysMore = top === 'Interrupted' || top === 'Ended';
  return (
    <span className="live-value">
      <Badge {...LOOKS[top]}>
        {TOP_STATE_WORDS[top]}
        {saysMore && ` · ${state}`}
      </Badge>
    </span>
  );
}
