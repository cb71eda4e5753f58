import { useState, type ReactElement } from 'react';
import type { StepExplanation } from '../../../engine/phase/explanation-types.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useIdentity, useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { useSignature } from '../../entry/use-signature.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Choice, Field, Input, Select } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';

interface ForceDialogProps {
  phase: PhaseView;
  /** The step as it was when the dialog opened, so that the choices stand still. */
  from: StepExplanation;
  onClose: () => void;
}

function whyNotNow({ explanation, status }: PhaseView, name: string): string | null {
  const step = explanation.find((each) => each.step === name);
  if (step && step.moves.length > 0) return null;
  if (!step && !status.transitional) return `The step ${name} is no longer active.`;
  return `Steps are forced while Held, or while Running in Manual mode. The phase is now ${status.state}, in ${status.mode}.`;
}

export function ForceDialog({ phase, from, onClose }: ForceDialogProps): ReactElement {
  const [jump, setJump] = useState<{ kind: 'force' | 'move'; to: string }>();
  const [reason, setReason] = useState('');
  const signature = useSignature(useIdentity()?.user ?? '', { focused: false });
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? whyNotNow(phase, from.step);
  // A request names only the target, and takes the first way there.
  const ways = from.guards.filter(({ to }, index) => from.guards.findIndex((other) => other.to === to) === index);
  const when = phase.status.state === 'Held' ? 'after the Restart' : 'at once';

  const submit = (): void => {
    if (!jump) return;
    const request = { from: from.step, to: jump.to, reason: reason.trim(), signature: signature.take() };
    run(() => post(`/phases/${phase.id}/${jump.kind}`, request).then(onClose));
  };

  return (
    <Dialog
      title={`Leave ${from.step} by hand?`}
      description={`${phase.template} on ${phase.unit}. It takes effect ${when}, and cancels what the step has not yet done. What it has opened or started stays so.`}
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <fieldset className="field">
          <legend>Where to</legend>
          {ways.map(({ to, interlock, condition }) => (
            <Choice key={to} type="radio" name="jump" required onChange={() => setJump({ kind: 'force', to })}>
              Force the {interlock ? 'interlock' : 'transition'} to <strong>{to}</strong>
              {condition && <code className="force-condition">{condition}</code>}
            </Choice>
          ))}
          <Choice type="radio" name="jump" required onChange={() => setJump({ kind: 'move', to: '' })}>
            Move to any step
          </Choice>
        </fieldset>
        {jump?.kind === 'move' && (
          <Field label="Step" hint="It starts from the beginning of its action.">
            <Select required value={jump.to} onChange={(event) => setJump({ kind: 'move', to: event.target.value })}>
              <option value="">Choose…</option>
              {from.moves.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
        )}
        <Field label="Reason" hint="It goes into the journal, with your signature.">
          <Input
            required
            pattern=".*\S.*"
            title="Say why, in words."
            autoComplete="off"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
        </Field>
        {signature.fields}
        <ErrorNotice error={error} />
        {obstacle && !busy && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" disabled={busy || obstacle !== null}>
            Sign and {jump?.kind ?? 'force'}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
