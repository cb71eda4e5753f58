import { Bell, History } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { AlarmItem } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { useAction, type Action } from '../../api/use-action.ts';
import { useList } from '../../api/use-list.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../../ui/Page.tsx';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { Time } from '../../ui/Time.tsx';
import { RoleNotice } from '../RoleNotice.tsx';
import { AcknowledgeButton } from './AcknowledgeButton.tsx';
import { byUrgency } from './alarm-order.ts';
import { PriorityBadge } from './PriorityBadge.tsx';
import './alarms.css';

export function AlarmsPage(): ReactElement {
  const open = useTopic('alarms');
  const all = useList<AlarmItem>('/alarms', open?.map(({ id }) => id).join() ?? '');
  const past = all.items?.filter((alarm) => alarm.clearedAt && alarm.acknowledgedAt);
  const action = useAction();
  return (
    <Page>
      <PageHeader title="Alarms" subtitle="An alarm is open until it has returned to normal and been acknowledged." />
      <RoleNotice what="acknowledge alarms" />
      <ErrorNotice error={action.error ?? all.error} />
      <Panel title="Open">
        {open && <AlarmTable alarms={byUrgency(open)} action={action} />}
        {open?.length === 0 && (
          <EmptyState icon={Bell} title="No open alarms">
            There is nothing to do here. A new alarm shows in the banner on every page.
          </EmptyState>
        )}
      </Panel>
      <Panel title="Past">
        {past && <AlarmTable alarms={past} action={action} />}
        {past?.length === 0 && !all.more && (
          <EmptyState icon={History} title="No past alarms">
            Acknowledge an alarm and remove its cause, and it moves here.
          </EmptyState>
        )}
        <ShowOlder more={all.more} />
      </Panel>
    </Page>
  );
}

function AlarmTable({ alarms, action }: { alarms: AlarmItem[]; action: Action }): ReactElement | null {
  if (alarms.length === 0) return null;
  return (
    <table className="table alarm-table">
      <thead>
        <tr>
          <th>Priority</th>
          <th>Raised</th>
          <th>Unit and phase</th>
          <th>Alarm</th>
          <th>Condition</th>
          <th>Acknowledged</th>
        </tr>
      </thead>
      <tbody>
        {alarms.map((alarm) => (
          <tr key={alarm.id} data-new={!alarm.acknowledgedAt}>
            <td>
              <PriorityBadge alarm={alarm} />
            </td>
            <td>
              <Time at={alarm.raisedAt} />
            </td>
            <td>
              {alarm.plantUnit}
              <br />
              <Link href={`/phases/${alarm.phase}`}>{alarm.template}</Link>
            </td>
            <td>
              <p className="alarm-text">{alarm.text}</p>
              <p className="muted">{alarm.kind}</p>
            </td>
            <td>
              {alarm.clearedAt ? (
                <Stamped what="Back to normal" at={alarm.clearedAt} />
              ) : (
                <strong className="live-value">Active</strong>
              )}
            </td>
            <td>
              {alarm.acknowledgedAt ? (
                <Stamped what={alarm.acknowledgedBy ?? ''} at={alarm.acknowledgedAt} />
              ) : (
                <AcknowledgeButton id={alarm.id} action={action} />
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Stamped({ what, at }: { what: string; at: string }): ReactElement {
  return (
    <>
      {what}
      <p className="muted">
        <Time at={at} />
      </p>
    </>
  );
}
