import { Check, ChevronRight, MessageCircleQuestion, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import type { UnitView } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Age } from '../Age.tsx';
import { byUrgency } from '../alarms/alarm-order.ts';
import { PriorityBadge } from '../alarms/PriorityBadge.tsx';
import { StateBadge } from '../StateBadge.tsx';

interface Need {
  key: string;
  href: string;
  mark: ReactNode;
  unit: string;
  text: string;
  since?: string;
}

/** Everything that goes no further until someone acts, the abnormal first. */
export function Attention({ units }: { units: UnitView[] }): ReactElement {
  const alarms = useTopic('alarms') ?? [];
  const prompts = useTopic('prompts') ?? [];
  const needs: Need[] = [];
  for (const alarm of byUrgency(alarms).filter(({ acknowledgedAt }) => !acknowledgedAt)) {
    const mark = <PriorityBadge alarm={alarm} />;
    needs.push({
      key: `alarm ${alarm.id}`,
      href: '/alarms',
      mark,
      unit: alarm.plantUnit,
      text: alarm.text,
      since: alarm.raisedAt,
    });
  }
  for (const { name, owner, fault } of units) {
    if (owner?.unit === name && (owner.state === 'Held' || owner.state === 'Paused')) {
      const text = `${owner.template} waits for ${owner.state === 'Held' ? 'Restart' : 'Resume'}, Stop or Abort`;
      needs.push({
        key: `phase ${owner.id}`,
        href: `/phases/${owner.id}`,
        mark: <StateBadge state={owner.state} />,
        unit: name,
        text,
      });
    }
    if (fault) {
      const mark = (
        <Badge tone="warning" icon={TriangleAlert}>
          Fault
        </Badge>
      );
      needs.push({
        key: `unit ${name}`,
        href: `/edit/Unit/${encodeURIComponent(name)}`,
        mark,
        unit: name,
        text: `The simulation has stopped: ${fault}`,
      });
    }
  }
  for (const { id, phase, plantUnit, text, askedAt } of prompts) {
    const mark = (
      <Badge tone="active" icon={MessageCircleQuestion}>
        Prompt
      </Badge>
    );
    needs.push({ key: `prompt ${id}`, href: `/phases/${phase}`, mark, unit: plantUnit, text, since: askedAt });
  }

  return (
    <Panel title="Needs a person" aside={needs.length > 0 && <Badge>{needs.length}</Badge>}>
      {needs.length === 0 && (
        <p className="no-needs">
          <Check aria-hidden />
          <span className="live-value">Nothing does. Alarms, held phases and prompts appear here first.</span>
        </p>
      )}
      <ul className="needs">
        {needs.map(({ key, href, mark, unit, text, since }) => (
          <li key={key}>
            <Link href={href}>
              <span>{mark}</span>
              <strong>{unit}</strong>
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
