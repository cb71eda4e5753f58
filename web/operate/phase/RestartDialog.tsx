import { useState, type ReactElement } from 'react';
import type { ScalarType } from '../../../engine/documents/model.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useIdentity, useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Choice, Field, Input, Select } from '../../ui/Field.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { EntryField } from '../entry/EntryField.tsx';
import { readEntry } from '../entry/read-entry.ts';
import { useSignature } from '../entry/use-signature.tsx';
import { GapAccount } from '../GapAccount.tsx';

/** A service declares no type for its result, so the operator says whether `42` is a number or a text. */
const RESULT_TYPES: { type: ScalarType; label: string }[] = [
  { type: 'REAL', label: 'A number' },
  { type: 'BOOL', label: 'TRUE or FALSE' },
  { type: 'STRING', label: 'A text' },
];

export function RestartDialog({ phase, onClose }: { phase: PhaseView; onClose: () => void }): ReactElement {
  // What is signed for is what was shown when the dialog opened.
  const [{ restartNeeds: needs, controlGap }] = useState(phase.status);
  const [reason, setReason] = useState('');
  const [resolve, setResolve] = useState<'Retry' | 'Skip'>();
  const [result, setResult] = useState<{ type: ScalarType; text: string }>({ type: 'REAL', text: '' });
  const [submitted, setSubmitted] = useState(false);
  const signature = useSignature(useIdentity()?.user ?? '');
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate') ?? phase.status.refusals.Restart;
  const needsResult = resolve === 'Skip' && needs.unknownCalls.some(({ resultUsed }) => resultUsed);

  const submit = (): void => {
    setSubmitted(true);
    const entry = needsResult ? readEntry(result.text, result) : undefined;
    if (entry && entry.kind !== 'value') return;
    run(() =>
      post(`/phases/${phase.id}/commands`, {
        command: 'Restart',
        reason: reason.trim() || undefined,
        resolve,
        value: entry?.value,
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
        {needs.unknownCalls.length > 0 && (
          <fieldset className="field">
            <legend>The outcome of {needs.unknownCalls.map(({ call }) => call).join(' and ')} is unknown</legend>
            <Choice type="radio" name="resolve" required onChange={() => setResolve('Retry')}>
              <strong>Retry</strong>: it did not happen, so call it again
            </Choice>
            <Choice type="radio" name="resolve" onChange={() => setResolve('Skip')}>
              <strong>Skip</strong>: it did happen, so go on without calling
            </Choice>
          </fieldset>
        )}
        {needsResult && (
          <div className="field-pair">
            <Field label="What it returned">
              <Select
                onChange={(event) =>
                  setResult({ type: RESULT_TYPES[event.target.selectedIndex]?.type ?? 'REAL', text: '' })
                }
              >
                {RESULT_TYPES.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </Select>
            </Field>
            <EntryField
              label="Result"
              wanted={result}
              text={result.text}
              submitted={submitted}
              onChange={(text) => setResult({ ...result, text })}
            />
          </div>
        )}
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
