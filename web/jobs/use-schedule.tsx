import { useState, type ReactElement } from 'react';
import type { JobOrder } from '../../engine/jobs/index.ts';
import { JOB_PRIORITY } from '../../server/protocol/index.ts';
import { Field, Input } from '../ui/Field.tsx';

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

interface ScheduleEntry {
  fields: ReactElement;
  /** Only what was touched, so that a start time keeps its seconds. Null takes a value away. */
  changes: { priority?: number | null; startTime?: string | null };
}

function asLocalInput(at: string): string {
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function useSchedule({ priority, startTime }: Pick<JobOrder, 'priority' | 'startTime'>): ScheduleEntry {
  const [changes, setChanges] = useState<ScheduleEntry['changes']>({});
  const fields = (
    <>
      <Field label="Priority" hint="Optional. A higher number starts first.">
        <Input
          type="number"
          {...JOB_PRIORITY}
          defaultValue={priority}
          onChange={({ target }) => setChanges({ ...changes, priority: target.value ? target.valueAsNumber : null })}
        />
      </Field>
      <Field label="Not before" hint={`Optional. The zone is ${ZONE}.`}>
        <Input
          type="datetime-local"
          max="9999-12-30T00:00"
          defaultValue={startTime && asLocalInput(startTime)}
          onChange={({ target }) => setChanges({ ...changes, startTime: new Date(target.value).toJSON() })}
        />
      </Field>
    </>
  );
  return { fields, changes };
}
