import type { ReactElement, ReactNode } from 'react';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';

interface ConfirmDialogProps {
  title: string;
  description: string;
  verb: string;
  variant: 'primary' | 'danger';
  /** The dialog closes once this has succeeded, and otherwise says why it failed. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function ConfirmDialog({ verb, variant, onConfirm, children, ...dialog }: ConfirmDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  return (
    <Dialog {...dialog}>
      {children}
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant={variant} aria-disabled={busy} onClick={() => run(() => onConfirm().then(dialog.onClose))}>
          {verb}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
