import { useState, type ReactElement } from 'react';
import type { StateCommand } from '../../../engine/documents/model.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { CommandButtons } from './CommandButtons.tsx';
import { EndDialog } from './EndDialog.tsx';
import { RestartDialog } from './RestartDialog.tsx';
import type { Commanded } from './run-status.ts';
import './phase.css';

export function CommandBar(target: Commanded): ReactElement {
  const { path, noun, status } = target;
  const { restartNeeds } = status;
  const obstacle = useObstacle('operate');
  const { run, error, dismissError } = useAction();
  const [asking, setAsking] = useState<'Stop' | 'Abort' | 'Reset' | 'Restart' | null>(null);
  const close = (): void => setAsking(null);

  const give = (command: StateCommand | 'Advance'): void => {
    const restartAsks = restartNeeds.signature || restartNeeds.unknownCalls.length > 0;
    if (command === 'Stop' || command === 'Abort' || (command === 'Restart' && restartAsks)) setAsking(command);
    else if (command === 'Reset' && noun === 'batch' && status.state === 'Complete') setAsking(command);
    else run(() => post(`${path}/commands`, { command }));
  };

  return (
    <>
      <CommandButtons
        status={status}
        obstacle={obstacle}
        onCommand={give}
        onMode={(mode) => run(() => post(`${path}/mode`, { mode }))}
      />
      <ErrorNotice error={error} onDismiss={dismissError} />
      {asking === 'Restart' && <RestartDialog target={target} onClose={close} />}
      {asking && asking !== 'Restart' && <EndDialog target={target} command={asking} onClose={close} />}
    </>
  );
}
