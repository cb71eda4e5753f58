import { useState, type ReactElement } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import { ALARM_PRIORITIES, type AlarmItem } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { AlarmButton } from './AlarmButton.tsx';
import { AlarmDialog } from './AlarmDialog.tsx';

async function acknowledge(alarms: AlarmItem[]): Promise<void> {
  for (let next = 0; next < alarms.length; next += LIMITS.itemsPerPage) {
    await post('/alarms/acknowledge', { ids: alarms.slice(next, next + LIMITS.itemsPerPage).map(({ id }) => id) });
  }
}

function byPriority(alarms: AlarmItem[]): string {
  return ALARM_PRIORITIES.flatMap((priority) => {
    const count = alarms.filter((alarm) => alarm.priority === priority).length;
    return count > 0 ? `${count} ${priority}` : [];
  }).join(', ');
}

/** Takes the alarms that were listed when it was pressed, and none that comes while it asks. */
export function AcknowledgeAll({ listed }: { listed: AlarmItem[] }): ReactElement {
  const [asked, setAsked] = useState<AlarmItem[]>();
  const waiting = listed.filter(({ acknowledgedAt }) => acknowledgedAt === null);
  return (
    <>
      {waiting.length > 1 && (
        <AlarmButton onClick={() => setAsked(waiting)}>Acknowledge all {waiting.length}</AlarmButton>
      )}
      {asked && (
        <AlarmDialog
          title={`Acknowledge ${asked.length} alarms?`}
          description={`${byPriority(asked)}. Each is recorded as seen by you, which cannot be undone.`}
          verb="Acknowledge"
          act={() => acknowledge(asked)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
