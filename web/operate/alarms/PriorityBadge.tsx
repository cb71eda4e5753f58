import { Diamond, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { AlarmItem } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';

const LOOKS = {
  high: { tone: 'danger', icon: OctagonAlert, label: 'High' },
  medium: { tone: 'warning', icon: TriangleAlert, label: 'Medium' },
  low: { tone: 'neutral', icon: Diamond, label: 'Low' },
} as const;

/** An alarm that is over keeps its shape and loses its colour. */
export function PriorityBadge({ alarm }: { alarm: AlarmItem }): ReactElement {
  const { tone, icon, label } = LOOKS[alarm.priority];
  return (
    <Badge tone={alarm.clearedAt && alarm.acknowledgedAt ? 'neutral' : tone} icon={icon}>
      {label}
    </Badge>
  );
}
