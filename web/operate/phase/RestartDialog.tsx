import { useState, type ReactElement } from 'react';
import type { PhaseView } from '../../../server/protocol/index.ts';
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
import { useResolution } from './use-resolution.tsx';

export function RestartDialog({ phase, onClose }: { phase: PhaseView; onClose: () => void }): ReactElement {
  // What is signed for is what was shown when the dialog opened.
  const [{ restartNeeds: needs, controlGap }] = useState(phase.status);
  const [reason, setReason] = useState('');
  const resolution = useResolution(needs.unknownCalls);
  const signature = useSignature(useIdentity()?.user ?? '');
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? phase.status.refusals.Restart;

  const submit = (): void => {
    const resolved = resolution.take();
    if (!resolved) return;
    run(() =>
      post(`/phases/${phase.id}/commands`, {
        command: 'Restart',
        reason: reason.trim() || undefined,
        ...resolved,
        signature: needs.signature ? signature.take() : undefined,
      }).then(onClose),
    );
  };

  return (
    <Dialog
      title={`Restart ${phase.template} on ${phase.unit}?`}
      description="Check the equipment and the lot first. The phase goes on from where it was."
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
            {needs.signature ? 'Sign and restart' : 'Restart the phase'}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
