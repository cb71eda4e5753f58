import type { ReactElement, ReactNode } from 'react';
import { useAction } from '../api/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';

interface FormDialogProps {
  title: string;
  description: string;
  action: string;
  variant?: 'primary' | 'danger';
  /** If it fails, the dialog says why and stays open. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function FormDialog({
  title,
  description,
  action,
  variant = 'primary',
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactElement {
  const { run, error } = useAction();
  const submit = (): void =>
    run(async () => {
      await onSubmit();
      onClose();
    });
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <Form onSubmit={submit}>
        <ErrorNotice error={error} />
        {children}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant={variant}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
