import { Ban, CalendarClock, Eraser, OctagonX, Pause, Play, Square, StepForward, Undo2 } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { JobPageCommand, JobView } from '../../server/protocol/index.ts';
import { post } from '../api/client.ts';
import { useObstacle } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Field, Input } from '../ui/Field.tsx';
import { Form } from '../ui/Form.tsx';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { useSchedule } from './use-schedule.tsx';

interface CommandButton {
  command: JobPageCommand;
  label: string;
  icon: LucideIcon;
  /** One that has a consequence asks first. */
  consequence?: string;
}

/** Always the same buttons in the same places. */
const GROUPS: CommandButton[][] = [
  [
    { command: 'Start', label: 'Start', icon: Play },
    { command: 'RevokeStart', label: 'Revoke start', icon: Undo2 },
    {
      command: 'Update',
      label: 'Reschedule',
      icon: CalendarClock,
      consequence: 'Orders start by priority, then age. The MES is told of the change.',
    },
  ],
  [
    { command: 'Pause', label: 'Pause', icon: Pause },
    { command: 'Resume', label: 'Resume', icon: StepForward },
  ],
  [
    { command: 'Stop', label: 'Stop', icon: Square, consequence: 'Its batch ends early, in an orderly way, for good.' },
    { command: 'Abort', label: 'Abort', icon: OctagonX, consequence: 'It ends at once and for good, with its batch.' },
  ],
  [
    { command: 'Cancel', label: 'Cancel', icon: Ban, consequence: 'It is removed, and will never run.' },
    {
      command: 'Clear',
      label: 'Clear',
      icon: Eraser,
      consequence: 'It is removed, with its topics on the broker, whether or not the MES has read its result.',
    },
  ],
];

function send({ id }: JobView, body: { command: JobPageCommand; comment?: string }): Promise<unknown> {
  return post(`/jobs/orders/${id}/commands`, body);
}

export function JobCommands({ job }: { job: JobView }): ReactElement {
  const obstacle = useObstacle('order');
  const { run, error, dismissError } = useAction();
  const [asking, setAsking] = useState<CommandButton>();
  const press = (button: CommandButton): void =>
    button.consequence ? setAsking(button) : run(() => send(job, { command: button.command }));
  return (
    <>
      <fieldset className="job-commands" aria-label="Commands">
        {GROUPS.map((group, index) => (
          <div key={index}>
            {group.map((button) => (
              <GuardedButton
                key={button.command}
                icon={button.icon}
                variant={button.command === 'Start' || button.command === 'Resume' ? 'primary' : 'default'}
                explainAt={index < 2 ? 'start' : 'end'}
                obstacle={obstacle ?? job.refusals[button.command]}
                onClick={() => press(button)}
              >
                {button.label}
              </GuardedButton>
            ))}
          </div>
        ))}
      </fieldset>
      <ErrorNotice error={error} onDismiss={dismissError} />
      {asking && <CommandDialog job={job} button={asking} onClose={() => setAsking(undefined)} />}
    </>
  );
}

interface CommandDialogProps {
  job: JobView;
  button: CommandButton;
  onClose: () => void;
}

function CommandDialog({ job, button: { command, label, consequence }, onClose }: CommandDialogProps): ReactElement {
  const [comment, setComment] = useState('');
  const schedule = useSchedule(job.order);
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('order') ?? job.refusals[command];
  const updates = command === 'Update';
  const submit = (): void =>
    run(() => send(job, { command, comment: comment.trim() || undefined, ...schedule.changes }).then(onClose));
  return (
    <Dialog title={`${label} order ${job.id}?`} description={consequence} onClose={onClose}>
      <Form onSubmit={submit}>
        {updates && schedule.fields}
        {job.batch && command !== 'Clear' && (
          <Field label="Reason" hint="Optional. It goes into the batch's journal.">
            <Input autoComplete="off" value={comment} onChange={(event) => setComment(event.target.value)} />
          </Field>
        )}
        <ErrorNotice error={error} />
        {obstacle && !busy && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Go back</Button>
          <Button type="submit" variant={updates ? 'primary' : 'danger'} disabled={busy || obstacle !== null}>
            {label} the order
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
