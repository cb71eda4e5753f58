import { useState, type ReactElement } from 'react';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';

const CONSEQUENCES = {
  Stop: 'The phase ends early, in an orderly way. It cannot go on from here afterwards; Hold is for that.',
  Abort: 'The phase ends at once, as in an emergency. It cannot go on from here afterwards; Hold is for that.',
};

interface EndDialogProps {
  phase: PhaseView;
  command: 'Stop' | 'Abort';
  onClose: () => void;
}

export function EndDialog({ phase, command, onClose }: EndDialogProps): ReactElement {
  const [reason, setReason] = useState('');
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? phase.status.refusals[command];
  const submit = (): void =>
    run(() => post(`/phases/${phase.id}/commands`, { command, reason: reason.trim() || undefined }).then(onClose));
  return (
    <Dialog
      title={`${command} ${phase.template} on ${phase.unit}?`}
      description={CONSEQUENCES[command]}
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <Field label="Reason" hint="Optional. It goes into the journal.">
          <Input autoComplete="off" value={reason} onChange={(event) => setReason(event.target.value)} />
        </Field>
        <ErrorNotice error={error} />
        {obstacle && !busy && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" disabled={busy || obstacle !== null}>
            {command} the phase
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
