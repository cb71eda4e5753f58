import { Bell } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useLinkLost } from '../../api/link.ts';
import { useTopic } from '../../api/live.ts';
import { useAction } from '../../api/use-action.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Time } from '../../ui/Time.tsx';
import { AcknowledgeButton } from './AcknowledgeButton.tsx';
import { byUrgency } from './alarm-order.ts';
import { PriorityBadge } from './PriorityBadge.tsx';
import './alarms.css';

/** The most urgent open alarm. The strip is there without one too, so that an alarm never moves a button under a finger. */
export function AlarmBanner(): ReactElement {
  const alarms = useTopic('alarms');
  const lost = useLinkLost();
  const action = useAction();
  const open = byUrgency(alarms ?? []);
  const [first] = open;
  const unacknowledged = open.filter((alarm) => !alarm.acknowledgedAt).length;
  return (
    <>
      <section
        className="alarm-banner"
        aria-label="Alarm banner"
        data-priority={unacknowledged > 0 ? first?.priority : undefined}
      >
        <div className="alarm-banner-text" aria-live="assertive" aria-atomic>
          {first ? (
            <>
              <PriorityBadge alarm={first} />
              <Time at={first.raisedAt} />
              <Link href={`/phases/${first.phase}`}>
                <strong>{first.plantUnit}</strong> · {first.text}
              </Link>
            </>
          ) : (
            <span className="row muted">
              <Bell aria-hidden />
              {lost || !alarms ? 'Alarms are not known until the server answers' : 'No open alarms'}
            </span>
          )}
        </div>
        {first && (
          <LinkButton href="/alarms" variant="quiet" size="small">
            {open.length} open, {unacknowledged} unacknowledged
          </LinkButton>
        )}
        {first && unacknowledged > 0 && <AcknowledgeButton id={first.id} action={action} />}
      </section>
      <ErrorNotice error={action.error} onDismiss={action.dismissError} />
    </>
  );
}
