import { useState, type ReactElement, type ReactNode } from 'react';
import type { Credentials, Permission } from '../../server/protocol/index.ts';
import { useIdentity, useObstacle } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { useSignature } from '../entry/use-signature.tsx';
import { Button } from './Button.tsx';
import { Dialog, DialogActions } from './Dialog.tsx';
import { Field, TextArea } from './Field.tsx';
import { Form } from './Form.tsx';
import { ErrorNotice, Notice } from './Notice.tsx';

interface SignDialogProps {
  title: string;
  /** What the signature will mean. */
  description: ReactNode;
  /** Completes the button's "Sign and …". */
  action: string;
  danger?: boolean;
  comment: 'required' | 'optional';
  permission: Permission;
  /** The dialog closes when this succeeds, and shows why if it fails. */
  onSign: (signed: { comment: string | undefined; signature: Credentials }) => Promise<unknown>;
  onClose: () => void;
  /** What is being signed for. */
  children?: ReactNode;
}

/** A decision, with its comment and its signature. */
export function SignDialog(props: SignDialogProps): ReactElement {
  const { title, description, action, danger = false, permission, onSign, onClose, children } = props;
  const required = props.comment === 'required';
  const [comment, setComment] = useState('');
  const signature = useSignature(useIdentity()?.user ?? '', { focused: !required });
  const { run, busy, error } = useAction();
  const obstacle = useObstacle(permission);
  const submit = (): void =>
    run(() => onSign({ comment: comment.trim() || undefined, signature: signature.take() }).then(onClose));
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <Form onSubmit={submit}>
        {children}
        <Field label="Comment" hint={`${required ? '' : 'Optional. '}It goes on the record, with your signature.`}>
          <TextArea required={required} rows={3} value={comment} onChange={(event) => setComment(event.target.value)} />
        </Field>
        {signature.fields}
        <ErrorNotice error={error} />
        {obstacle && !error && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} disabled={busy || obstacle !== null}>
            Sign and {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
