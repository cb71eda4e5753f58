import type { ReactElement } from 'react';
import type { Scalar } from '../../../engine/documents/model.ts';
import type { Credentials, PromptItem } from '../../../server/protocol/index.ts';
import { useIdentity, useObstacle } from '../../api/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { useSignature } from '../../entry/use-signature.tsx';
import { showQuantity } from '../../ui/show.ts';

export interface Signing {
  verb: 'answer' | 'countersign';
  value: Scalar;
}

export function showAnswer(prompt: PromptItem, value: Scalar): string {
  if (prompt.form === 'acknowledge') return 'Acknowledged';
  return showQuantity(value, prompt.form === 'value' ? prompt : {});
}

interface SignAnswerDialogProps {
  prompt: PromptItem;
  signing: Signing;
  busy: boolean;
  error: Error | null;
  onSign: (signature: Credentials) => void;
  onClose: () => void;
}

export function SignAnswerDialog({
  prompt,
  signing,
  busy,
  error,
  onSign,
  onClose,
}: SignAnswerDialogProps): ReactElement {
  const obstacle = useObstacle('operate');
  const user = useIdentity()?.user ?? '';
  const signature = useSignature(user === prompt.answered?.user ? '' : user);
  const first = signing.verb === 'answer';
  return (
    <Dialog
      title={first ? 'Sign your answer' : `Countersign the answer of ${prompt.answered?.user}`}
      description={`${prompt.batch ? `Lot ${prompt.lotId}: ` : ''}${prompt.template} on ${prompt.plantUnit}, step ${prompt.step}`}
      onClose={onClose}
    >
      <Form onSubmit={() => onSign(signature.take())}>
        <p className="signed-statement">
          {prompt.text} <strong>{showAnswer(prompt, signing.value)}</strong>
        </p>
        {first && prompt.needsCountersign && <Notice>A second person must countersign after you.</Notice>}
        {signature.fields}
        <ErrorNotice error={error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy || obstacle !== null}>
            Sign
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
