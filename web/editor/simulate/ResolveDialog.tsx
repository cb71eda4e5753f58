import type { ReactElement } from 'react';
import type { PhaseStatus } from '../../../engine/phase/index.ts';
import { useResolution } from '../../operate/phase/use-resolution.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { useSession } from './use-simulator.ts';

interface ResolveDialogProps {
  unknownCalls: PhaseStatus['restartNeeds']['unknownCalls'];
  onClose: () => void;
}

export function ResolveDialog({ unknownCalls, onClose }: ResolveDialogProps): ReactElement {
  const act = useSession((state) => state.act);
  const resolution = useResolution(unknownCalls);
  const submit = (): void => {
    const resolved = resolution.take();
    if (!resolved) return;
    act((recording) => recording.request({ command: 'Restart', ...resolved }));
    onClose();
  };
  return (
    <Dialog
      title="Restart the simulated phase"
      description="The power was cut before a service replied."
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        {resolution.fields}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Restart the phase
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
