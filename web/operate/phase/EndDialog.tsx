import { useState, type ReactElement } from 'react';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import type { Commanded } from './run-status.ts';

const FINAL = 'It cannot go on from here afterwards; Hold is for that.';
const CONSEQUENCES = {
  Stop: `ends early, in an orderly way. ${FINAL}`,
  Abort: `ends at once, as in an emergency. ${FINAL}`,
  Reset: 'will read Idle instead of Complete, and can run again under the same lot number. Its journal is kept.',
};

interface EndDialogProps {
  target: Commanded;
  command: keyof typeof CONSEQUENCES;
  onClose: () => void;
}

export function EndDialog({ target: { path, noun, name, status }, command, onClose }: EndDialogProps): ReactElement {
  const [reason, setReason] = useState('');
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? status.refusals[command];
  const submit = (): void =>
    run(() => post(`${path}/commands`, { command, reason: reason.trim() || undefined }).then(onClose));
  return (
    <Dialog title={`${command} ${name}?`} description={`The ${noun} ${CONSEQUENCES[command]}`} onClose={onClose}>
      <Form onSubmit={submit}>
        <Field label="Reason" hint="Optional. It goes into the journal.">
          <Input autoComplete="off" value={reason} onChange={(event) => setReason(event.target.value)} />
        </Field>
        <ErrorNotice error={error} />
        {obstacle && !busy && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" disabled={busy || obstacle !== null}>
            {command} the {noun}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
