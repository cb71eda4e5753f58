import {
  Hand,
  OctagonX,
  Pause,
  Play,
  RotateCcw,
  RotateCw,
  SkipForward,
  Square,
  StepForward,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { MODES, STATE_COMMANDS, type Mode, type StateCommand } from '../../../engine/documents/model.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { post } from '../../api/client.ts';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { EndDialog } from './EndDialog.tsx';
import { RestartDialog } from './RestartDialog.tsx';

/** Always the same buttons in the same places. */
const ICONS: Record<StateCommand, LucideIcon> = {
  Start: Play,
  Hold: Hand,
  Restart: RotateCw,
  Pause,
  Resume: StepForward,
  Stop: Square,
  Abort: OctagonX,
  Reset: RotateCcw,
};
const GOES_ON = new Set<StateCommand>(['Start', 'Restart', 'Resume']);
const MODE_LABELS: Record<Mode, string> = { Automatic: 'Auto', SemiAutomatic: 'Semi-auto', Manual: 'Manual' };

export function CommandBar({ phase }: { phase: PhaseView }): ReactElement {
  const { refusals, restartNeeds, mode } = phase.status;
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
      <div className="command-bar">
        <fieldset aria-label="Commands">
          {STATE_COMMANDS.map((command) => (
            <GuardedButton
              key={command}
              icon={ICONS[command]}
              data-command={command}
              variant={GOES_ON.has(command) ? 'primary' : 'default'}
              obstacle={obstacle ?? refusals[command]}
              onClick={() => give(command)}
            >
              {command}
            </GuardedButton>
          ))}
        </fieldset>
        <fieldset aria-label="Mode">
          <span className="modes">
            {MODES.map((each) => (
              <GuardedButton
                key={each}
                aria-pressed={each === mode}
                explainAt="end"
                obstacle={obstacle}
                onClick={() => each !== mode && run(() => post(`/phases/${phase.id}/mode`, { mode: each }))}
              >
                {MODE_LABELS[each]}
              </GuardedButton>
            ))}
          </span>
          <GuardedButton
            icon={SkipForward}
            variant="primary"
            explainAt="end"
            obstacle={obstacle ?? refusals.Advance}
            onClick={() => give('Advance')}
          >
            Advance
          </GuardedButton>
        </fieldset>
      </div>
      <ErrorNotice error={error} onDismiss={dismissError} />
      {asking === 'Restart' && <RestartDialog phase={phase} onClose={close} />}
      {(asking === 'Stop' || asking === 'Abort') && <EndDialog phase={phase} command={asking} onClose={close} />}
    </>
  );
}
