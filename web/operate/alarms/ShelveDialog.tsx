import { useState, type ReactElement } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import type { AlarmItem } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { Field, Input, Select } from '../../ui/Field.tsx';
import { actPath, sourceName } from './alarm-paths.ts';
import { AlarmDialog } from './AlarmDialog.tsx';

const USUAL_SECONDS = 3_600;
const DURATIONS = [
  { label: '5 minutes', seconds: 300 },
  { label: '15 minutes', seconds: 900 },
  { label: '1 hour', seconds: USUAL_SECONDS },
  { label: '4 hours', seconds: 14_400 },
  { label: '8 hours', seconds: 28_800 },
  { label: `${LIMITS.shelveSeconds / 3_600} hours`, seconds: LIMITS.shelveSeconds },
];

export function ShelveDialog({ alarm, onClose }: { alarm: AlarmItem; onClose: () => void }): ReactElement {
  const [seconds, setSeconds] = useState(USUAL_SECONDS);
  const [reason, setReason] = useState('');
  return (
    <AlarmDialog
      title="Shelve this alarm?"
      description="It leaves the banner and makes no sound, on every screen, until its time is up."
      verb="Shelve"
      act={() => post(actPath(alarm, 'shelve'), { seconds, reason })}
      onClose={onClose}
    >
      <p className="alarm-text">
        <strong>{alarm.plantUnit || sourceName(alarm)}</strong> · {alarm.text}
      </p>
      <Field label="Reason" hint="It goes into the audit trail with your name.">
        <Input
          required
          autoComplete="off"
          maxLength={LIMITS.nameCharacters}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
      <Field label="Time on the shelf">
        <Select value={seconds} onChange={(event) => setSeconds(Number(event.target.value))}>
          {DURATIONS.map((duration) => (
            <option key={duration.seconds} value={duration.seconds}>
              {duration.label}
            </option>
          ))}
        </Select>
      </Field>
    </AlarmDialog>
  );
}
