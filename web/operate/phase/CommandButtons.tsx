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
import type { ReactElement } from 'react';
import { MODES, STATE_COMMANDS, type Mode, type StateCommand } from '../../../engine/documents/model.ts';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import type { RunStatus } from './run-status.ts';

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

interface CommandButtonsProps {
  status: RunStatus;
  /** Why none of them can be used, or null. */
  obstacle: string | null;
  onCommand: (command: StateCommand | 'Advance') => void;
  onMode: (mode: Mode) => void;
}

export function CommandButtons({ status, obstacle, onCommand, onMode }: CommandButtonsProps): ReactElement {
  const { refusals, mode } = status;
  return (
    <div className="command-bar">
      <fieldset aria-label="Commands">
        {STATE_COMMANDS.map((command) => (
          <GuardedButton
            key={command}
            icon={ICONS[command]}
            data-command={command}
            variant={GOES_ON.has(command) ? 'primary' : 'default'}
            obstacle={obstacle ?? refusals[command]}
            onClick={() => onCommand(command)}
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
              onClick={() => each !== mode && onMode(each)}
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
          onClick={() => onCommand('Advance')}
        >
          Advance
        </GuardedButton>
      </fieldset>
    </div>
  );
}
