import { Bell, History, SearchX } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import type { AlarmItem } from '../../../server/protocol/index.ts';
import { getAll, post } from '../../api/client.ts';
import { useTopic } from '../../api/live.ts';
import { useAction } from '../../api/use-action.ts';
import { useList } from '../../api/use-list.ts';
import { useResource } from '../../api/use-resource.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Input } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../../ui/Page.tsx';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { RoleNotice } from '../RoleNotice.tsx';
import { AcknowledgeAll } from './AcknowledgeAll.tsx';
import { byUrgency } from './alarm-order.ts';
import { actPath } from './alarm-paths.ts';
import { AlarmButton } from './AlarmButton.tsx';
import { AlarmTable } from './AlarmTable.tsx';
import { ShelveDialog } from './ShelveDialog.tsx';
import './alarms.css';

const PAST_AT_A_TIME = 100;

function matching(alarms: AlarmItem[], filter: string): AlarmItem[] {
  const words = filter.toLowerCase().split(/\s+/);
  return alarms.filter(({ priority, plantUnit, lotId, template, kind, text }) => {
    const said = [priority, plantUnit, lotId, template, kind, text].join(' ').toLowerCase();
    return words.every((word) => said.includes(word));
  });
}

export function AlarmsPage(): ReactElement {
  // The `alarms` topic ends at a page, and a flood does not.
  const revision = useTopic('alarm-summary')?.revision ?? '';
  const { value: all, error } = useResource('/alarms?open=true', revision, getAll<AlarmItem>);
  const past = useList<AlarmItem>(`/alarms?open=false&limit=${PAST_AT_A_TIME}`, revision);
  const [filter, setFilter] = useState('');
  const [shelving, setShelving] = useState<AlarmItem>();
  const action = useAction();
  const [open, shelved] = useMemo(() => {
    const sorted = byUrgency(all ?? []);
    return [sorted.filter((alarm) => !alarm.shelved), sorted.filter((alarm) => alarm.shelved)];
  }, [all]);
  const listed = useMemo(() => matching(open, filter), [open, filter]);

  const actions = (alarm: AlarmItem): ReactElement => {
    const send = (act: 'acknowledge' | 'unshelve'): void => action.run(() => post(actPath(alarm, act)));
    return (
      <div className="row">
        {!alarm.acknowledgedAt && <AlarmButton onClick={() => send('acknowledge')}>Acknowledge</AlarmButton>}
        {alarm.shelved ? (
          <AlarmButton onClick={() => send('unshelve')}>Unshelve</AlarmButton>
        ) : (
          <AlarmButton onClick={() => setShelving(alarm)}>Shelve</AlarmButton>
        )}
      </div>
    );
  };
  const tools = (
    <div className="alarm-tools">
      <AcknowledgeAll listed={listed} />
      <Input
        type="search"
        aria-label="Filter open alarms"
        placeholder="Unit, lot, priority or text"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
    </div>
  );

  return (
    <Page>
      <PageHeader title="Alarms" subtitle="An alarm is open until it has returned to normal and been acknowledged." />
      <RoleNotice what="acknowledge or shelve alarms" />
      <ErrorNotice error={action.error ?? error ?? past.error} />
      <Panel title="Open" aside={tools}>
        {!all && <Awaiting />}
        {listed.length > 0 && <AlarmTable key={filter} alarms={listed} actions={actions} />}
        {listed.length === 0 && open.length > 0 && (
          <EmptyState icon={SearchX} title="No open alarm matches">
            Clear the filter to see all {open.length}.
          </EmptyState>
        )}
        {all && open.length === 0 && (
          <EmptyState icon={Bell} title="No open alarms">
            There is nothing to do here. A new alarm shows in the banner on every page.
          </EmptyState>
        )}
      </Panel>
      {shelved.length > 0 && (
        <Panel title="Shelved">
          <AlarmTable alarms={shelved} actions={actions} />
        </Panel>
      )}
      <Panel title="Past">
        {past.items?.length === 0 ? (
          <EmptyState icon={History} title="No past alarms">
            Acknowledge an alarm and remove its cause, and it moves here.
          </EmptyState>
        ) : (
          past.items && <AlarmTable alarms={past.items} />
        )}
        <ShowOlder more={past.more} />
      </Panel>
      {shelving && <ShelveDialog alarm={shelving} onClose={() => setShelving(undefined)} />}
    </Page>
  );
}
