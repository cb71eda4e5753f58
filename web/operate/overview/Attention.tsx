import {
  Bell,
  Check,
  ChevronRight,
  FlaskConical,
  MessageCircleQuestion,
  SkipForward,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Badge } from '../../ui/Badge.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Age } from '../Age.tsx';
import { PriorityBadge } from '../alarms/PriorityBadge.tsx';
import { StateBadge } from '../StateBadge.tsx';
import type { Need } from './needs.ts';

const CALLS = {
  Alarms: { tone: 'warning', icon: Bell },
  Fault: { tone: 'warning', icon: TriangleAlert },
  Link: { tone: 'warning', icon: Unplug },
  Prompt: { tone: 'active', icon: MessageCircleQuestion },
  Advance: { tone: 'active', icon: SkipForward },
  Result: { tone: 'active', icon: FlaskConical },
} as const;

export function Attention({ needs }: { needs: Need[] }): ReactElement {
  return (
    <Panel title="Needs a person" aside={needs.length > 0 && <Badge>{needs.length}</Badge>}>
      {needs.length === 0 && (
        <p className="overview-empty">
          <Check aria-hidden />
          <span className="live-value">Nothing does. Alarms, holds and prompts appear here first.</span>
        </p>
      )}
      <ul className="link-rows needs">
        {needs.map(({ key, href, mark, unit, lotId, text, since }) => (
          <li key={key}>
            <Link href={href}>
              <span>
                <Mark mark={mark} />
              </span>
              <span className="two-lines">
                <strong>{unit}</strong>
                {lotId && <span>Lot {lotId}</span>}
              </span>
              <span>{text}</span>
              <span className="muted small">{since && <Age since={since} />}</span>
              <ChevronRight aria-hidden />
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Mark({ mark }: Pick<Need, 'mark'>): ReactElement {
  if ('alarm' in mark) return <PriorityBadge alarm={mark.alarm} />;
  if ('state' in mark) return <StateBadge state={mark.state} />;
  return <Badge {...CALLS[mark.call]}>{mark.call}</Badge>;
}
