import { useEffect, useState, type ReactElement } from 'react';
import type { PhaseTemplate, StateCommand, Unit } from '../../../engine/documents/model.ts';
import { firstSetting, fitSetting, fittingUnits, type Stage } from '../../../engine/scenario/index.ts';
import { ActiveSteps } from '../../operate/phase/ActiveSteps.tsx';
import { CommandButtons } from '../../operate/phase/CommandButtons.tsx';
import { LiveChart } from '../../operate/phase/LiveChart.tsx';
import type { Charts } from '../../operate/phase/use-charts.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { usePhase } from '../use-editor.ts';
import { ClockBar } from './ClockBar.tsx';
import { keptScript } from './kept-script.ts';
import { Record } from './Record.tsx';
import { Requests } from './Requests.tsx';
import { ResolveDialog } from './ResolveDialog.tsx';
import { RunNotices } from './RunNotices.tsx';
import type { Live } from './session-store.ts';
import { Tags } from './Tags.tsx';
import { useErrors, useIsDraft, useSession, useSimulator, useUnits } from './use-simulator.ts';

/** The earlier set-up as far as it still fits. A unit that does not is given up. */
function restage(phase: PhaseTemplate, units: readonly Unit[], { setting }: Stage): Stage {
  const fits =
    setting.unit === undefined || fittingUnits(phase, units).some(({ metadata }) => metadata.name === setting.unit);
  return { phase, units, setting: fitSetting(phase, units, fits ? setting : { ...setting, unit: undefined }) };
}

function chartsOf({ phase, units, setting }: Stage): Charts {
  const unit = units.find(({ metadata }) => metadata.name === setting.unit);
  return { ...phase.spec, safeStateChart: unit?.spec.safeStateChart };
}

function Commands({ live: { status } }: { live: Live }): ReactElement {
  const act = useSession((state) => state.act);
  const busy = useSession((state) => state.busy);
  const [resolving, setResolving] = useState(false);
  const { unknownCalls } = status.restartNeeds;
  const give = (command: StateCommand | 'Advance'): void => {
    if (command === 'Restart' && unknownCalls.length > 0) setResolving(true);
    else act((recording) => recording.request({ command }));
  };
  return (
    <>
      <CommandButtons
        status={status}
        obstacle={busy && `${busy.doing}…`}
        onCommand={give}
        onMode={(mode) => act((recording) => recording.request({ mode }))}
      />
      {resolving && <ResolveDialog unknownCalls={unknownCalls} onClose={() => setResolving(false)} />}
    </>
  );
}

export function ByHand(): ReactElement | null {
  const phase = usePhase();
  const units = useUnits();
  const { session } = useSimulator();
  const { live, setback, replay } = useSession((state) => state);
  const runnable = useErrors().length === 0;
  const isDraft = useIsDraft(live?.recording.stage.phase);
  const script = live?.halt?.script ?? live?.recording.script ?? [];
  const untouched = script.length === 0;

  // With nothing done yet there is nothing to lose, so the run follows the draft unasked.
  useEffect(() => {
    const { live: current, busy } = session.getState();
    // A set-up that was guessed before the stored units had arrived is guessed again.
    const guessedBlind = current?.recording.stage.units.length === 0 && units.length > 0;
    const earlier = guessedBlind ? undefined : current?.recording.stage;
    if (!runnable || !untouched || busy || (earlier && isDraft)) return;
    const kept = current ? null : keptScript(phase.metadata.name);
    // Its unit is among the stored ones, which may not have arrived yet.
    if (kept?.setting.unit !== undefined && units.length === 0) return;
    const stage = kept ? { phase, units, setting: kept.setting } : earlier;
    replay(
      stage ? restage(phase, units, stage) : { phase, units, setting: firstSetting(phase, units) },
      kept?.script ?? [],
    );
  }, [session, replay, phase, units, runnable, isDraft, untouched]);

  if (!live) return setback === null ? null : <Notice tone="warning">{setback}</Notice>;
  const { status, recording } = live;
  const charts = chartsOf(recording.stage);
  const onDraft = (kept: typeof script): void => replay(restage(phase, units, recording.stage), kept);
  return (
    <>
      {runnable && !isDraft && !untouched && (
        <Notice
          tone="active"
          title="The draft has changed since this run began"
          action={
            <div className="row">
              <Button size="small" variant="primary" onClick={() => onDraft(script)}>
                Replay on the new draft
              </Button>
              <Button size="small" onClick={() => onDraft([])}>
                Start afresh
              </Button>
            </div>
          }
        />
      )}
      <ClockBar live={live} />
      <Commands live={live} />
      <div className="simulate-body">
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
        <section className="phase-now" aria-label="Now" tabIndex={0}>
          <RunNotices live={live} />
          <Requests live={live} />
          <ActiveSteps status={status} charts={charts} />
          <Tags live={live} />
        </section>
        <LiveChart key={status.transitional?.chart} status={status} charts={charts} />
        <Record live={live} />
      </div>
    </>
  );
}
