import type { ReactElement, ReactNode } from 'react';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';

interface AlarmDialogProps {
  title: string;
  description: string;
  verb: string;
  act: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks before `act`, and closes once that has succeeded. */
export function AlarmDialog({ title, description, verb, act, onClose, children }: AlarmDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const obstacle = useObstacle('operate');
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <Form onSubmit={() => run(() => act().then(onClose))}>
        {children}
        {error ? <ErrorNotice error={error} /> : obstacle && <Notice>{obstacle}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy || obstacle !== null}>
            {verb}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
