import { ChevronLast, ChevronRight, CirclePause, CirclePlay, Settings2, ZapOff } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { TIMING } from '../../../engine/limits.ts';
import { isAtRest } from '../../../engine/phase/index.ts';
import { readEntry } from '../../entry/read-entry.ts';
import { StateBadge } from '../../operate/StateBadge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Input, Select } from '../../ui/Field.tsx';
import { GuardedButton } from '../../ui/GuardedButton.tsx';
import type { Live } from './session-store.ts';
import { SPAN_OF_TIME } from './set-up-form.ts';
import { SetUpDialog } from './SetUpDialog.tsx';
import { useSession } from './use-simulator.ts';
import { VirtualTime } from './VirtualTime.tsx';

const SPEEDS = [1, 2, 5, 10, 30, 60, 120, 600];

/** Time that the page is too slow for is dropped, never owed. The clock stops with its tab. */
function useClock(): void {
  const { playing, speed, scan, setPlaying } = useSession((state) => state);
  useEffect(() => {
    const ticking = playing ? setInterval(() => scan(speed), TIMING.scanMs) : undefined;
    return () => clearInterval(ticking);
  }, [playing, speed, scan]);
  useEffect(() => () => setPlaying(false), [setPlaying]);
}

function PowerCut({ obstacle }: { obstacle: string | null }): ReactElement {
  const act = useSession((state) => state.act);
  const [text, setText] = useState('11m');
  const entry = readEntry(text, SPAN_OF_TIME);
  const seconds = entry.kind === 'value' ? Number(entry.value) : null;
  const fault = entry.kind === 'invalid' ? entry.message : 'Say for how long, such as 90 or 11m.';
  return (
    <div className="simulate-outage">
      <GuardedButton
        icon={ZapOff}
        explainAt="end"
        obstacle={obstacle ?? (seconds === null ? fault : null)}
        onClick={() => act((recording) => recording.cutPower((seconds ?? 0) * 1_000))}
      >
        Cut the power
      </GuardedButton>
      <span className="muted small">for</span>
      <Input
        aria-label="Length of the power cut"
        aria-invalid={seconds === null}
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </div>
  );
}

export function ClockBar({ live }: { live: Live }): ReactElement {
  const { playing, speed, busy, scan, nextChange, setPlaying, setSpeed } = useSession((state) => state);
  const [settingUp, setSettingUp] = useState(false);
  useClock();
  const { host, stage } = live.recording;
  const { state } = live.status;
  const obstacle = busy ? `${busy.doing}…` : host.plant.fault && 'The unit’s model has failed.';
  const resting = isAtRest(state) ? `The ${host.kind} is ${state}, and waits for a command.` : null;
  const moving = playing || busy !== null;
  return (
    <div className="simulate-clock">
      <output className="phase-state" aria-label="Simulated state">
        <StateBadge state={state} />
      </output>
      <span className="simulate-time" role="timer" aria-label="Virtual time">
        <VirtualTime at={host.wallMs} />
      </span>
      <fieldset aria-label="Clock">
        <GuardedButton
          className="simulate-play"
          icon={moving ? CirclePause : CirclePlay}
          variant={moving || resting ? 'default' : 'primary'}
          obstacle={moving ? null : obstacle}
          onClick={() => (busy ? busy.stop() : setPlaying(!playing))}
        >
          {moving ? 'Stop the clock' : 'Play'}
        </GuardedButton>
        <Select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.target.value))}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </Select>
        <GuardedButton icon={ChevronRight} obstacle={obstacle} onClick={() => scan(1)}>
          One scan
        </GuardedButton>
        <GuardedButton icon={ChevronLast} obstacle={obstacle ?? resting} onClick={nextChange}>
          Next change
        </GuardedButton>
      </fieldset>
      <PowerCut obstacle={obstacle} />
      <Button className="simulate-set-up" icon={Settings2} onClick={() => setSettingUp(true)}>
        Set up <span className="muted">{stage.setting.unit ?? 'no unit'}</span>
      </Button>
      {settingUp && <SetUpDialog live={live} onClose={() => setSettingUp(false)} />}
    </div>
  );
}
