import { Bell } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { may, type AlarmSummary } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useLinkLost } from '../../api/link.ts';
import { useTopic } from '../../api/live.ts';
import { useIdentity } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { LinkButton } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Time } from '../../ui/Time.tsx';
import { actPath, sourceName, sourcePage } from './alarm-paths.ts';
import { AlarmButton } from './AlarmButton.tsx';
import { useHorn } from './horn.ts';
import { HornButton } from './HornButton.tsx';
import { PriorityBadge } from './PriorityBadge.tsx';
import './alarms.css';

function tally({ open, unacknowledged, shelved }: AlarmSummary): string {
  return [open > 0 && `${open} open, ${unacknowledged} unacknowledged`, shelved > 0 && `${shelved} shelved`]
    .filter(Boolean)
    .join(', ');
}

/** The most urgent open alarm. The strip is there without one too, so that an alarm never moves a button under a finger. */
export function AlarmBanner(): ReactElement {
  const summary = useTopic('alarm-summary');
  const lost = useLinkLost();
  const operates = may(useIdentity()?.role ?? 'viewer', 'operate');
  const action = useAction();
  const { blocked } = useHorn();
  const first = summary?.first[0];
  const calling = first?.acknowledgedAt === null ? first : undefined;
  const counts = summary && tally(summary);
  const quiet = summary?.shelved ? 'No alarms but those on the shelf' : 'No open alarms';
  return (
    <>
      <section className="alarm-banner" aria-label="Alarm banner" data-priority={calling?.priority}>
        <div className="alarm-banner-text" aria-live="assertive" aria-atomic>
          {first ? (
            <>
              <PriorityBadge alarm={first} />
              <Time at={first.raisedAt} />
              <Link href={sourcePage(first)}>
                <strong>{first.plantUnit || sourceName(first)}</strong> · {first.clearedAt && 'Back to normal · '}
                {first.text}
              </Link>
            </>
          ) : (
            <span className="row muted">
              <Bell aria-hidden />
              {lost || !summary ? 'Alarms are not known until the server answers' : quiet}
            </span>
          )}
        </div>
        {/* It goes at the first touch, so it stands where that moves no button. */}
        {blocked && <span className="muted">Touch the page for sound</span>}
        {counts && (
          <LinkButton href="/alarms" variant="quiet" size="small">
            {counts}
          </LinkButton>
        )}
        {calling && (
          <AlarmButton onClick={() => action.run(() => post(actPath(calling, 'acknowledge')))}>Acknowledge</AlarmButton>
        )}
        {operates && <HornButton priority={calling?.priority} />}
      </section>
      <ErrorNotice error={action.error} onDismiss={action.dismissError} />
    </>
  );
}
