import { useState, type ReactElement } from 'react';
import { post } from '../../api/client.ts';
import { useIdentity, useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { useSignature } from '../../entry/use-signature.tsx';
import { GapAccount } from '../GapAccount.tsx';
import type { Commanded } from './run-status.ts';
import { useResolution } from './use-resolution.tsx';

export function RestartDialog({ target, onClose }: { target: Commanded; onClose: () => void }): ReactElement {
  const { path, noun, name, status } = target;
  // What is signed for is what was shown when the dialog opened.
  const [{ restartNeeds: needs, controlGap }] = useState(status);
  const [reason, setReason] = useState('');
  const resolution = useResolution(needs.unknownCalls);
  const signature = useSignature(useIdentity()?.user ?? '');
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? status.refusals.Restart;

  const submit = (): void => {
    const resolved = resolution.take();
    if (!resolved) return;
    run(() =>
      post(`${path}/commands`, {
        command: 'Restart',
        reason: reason.trim() || undefined,
        ...resolved,
        signature: needs.signature ? signature.take() : undefined,
      }).then(onClose),
    );
  };

  return (
    <Dialog
      title={`Restart ${name}?`}
      description={`Check the equipment and the lot first. The ${noun} goes on from where it was.`}
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        {needs.signature && controlGap && (
          <Notice tone="warning" title={`Control gap in ${controlGap.steps.join(', ')}`}>
            <GapAccount gap={controlGap} />
          </Notice>
        )}
        {resolution.fields}
        <Field label="Reason" hint="Optional. It goes into the journal.">
          <Input autoComplete="off" value={reason} onChange={(event) => setReason(event.target.value)} />
        </Field>
        {needs.signature && signature.fields}
        <ErrorNotice error={error} />
        {obstacle && !busy && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy || obstacle !== null}>
            {needs.signature ? 'Sign and restart' : `Restart the ${noun}`}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
