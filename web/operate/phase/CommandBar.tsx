import { useState, type ReactElement } from 'react';
import type { StateCommand } from '../../../engine/documents/model.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { CommandButtons } from './CommandButtons.tsx';
import { EndDialog } from './EndDialog.tsx';
import { RestartDialog } from './RestartDialog.tsx';

export function CommandBar({ phase }: { phase: PhaseView }): ReactElement {
  const { restartNeeds } = phase.status;
  const obstacle = useObstacle('operate');
  const { run, error, dismissError } = useAction();
  const [asking, setAsking] = useState<'Stop' | 'Abort' | 'Restart' | null>(null);
  const close = (): void => setAsking(null);

  const give = (command: StateCommand | 'Advance'): void => {
    const restartAsks = restartNeeds.signature || restartNeeds.unknownCalls.length > 0;
    if (command === 'Stop' || command === 'Abort' || (command === 'Restart' && restartAsks)) setAsking(command);
    else run(() => post(`/phases/${phase.id}/commands`, { command }));
  };

  return (
    <>
      <CommandButtons
        status={phase.status}
        obstacle={obstacle}
        onCommand={give}
        onMode={(mode) => run(() => post(`/phases/${phase.id}/mode`, { mode }))}
      />
      <ErrorNotice error={error} onDismiss={dismissError} />
      {asking === 'Restart' && <RestartDialog phase={phase} onClose={close} />}
      {(asking === 'Stop' || asking === 'Abort') && <EndDialog phase={phase} command={asking} onClose={close} />}
    </>
  );
}
