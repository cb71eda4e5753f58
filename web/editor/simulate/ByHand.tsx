import { useEffect, useState, type ReactElement } from 'react';
import type { Document, StateCommand } from '../../../engine/documents/model.ts';
import type { StepExplanation } from '../../../engine/phase/explanation-types.ts';
import { explainPhase } from '../../../engine/phase/index.ts';
import {
  firstSetting,
  fitSetting,
  fittingUnits,
  type Host,
  type Stage,
  type Subject,
} from '../../../engine/scenario/index.ts';
import { ActiveSteps } from '../../operate/phase/ActiveSteps.tsx';
import { CommandButtons } from '../../operate/phase/CommandButtons.tsx';
import { LiveChart } from '../../operate/phase/LiveChart.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { BatchCharts } from './BatchCharts.tsx';
import { ClockBar } from './ClockBar.tsx';
import { keptScript } from './kept-script.ts';
import { Record } from './Record.tsx';
import { Requests } from './Requests.tsx';
import { ResolveDialog } from './ResolveDialog.tsx';
import { RunNotices } from './RunNotices.tsx';
import type { Live } from './session-store.ts';
import { shownPhase } from './shown-charts.ts';
import { Tags } from './Tags.tsx';
import { useDocuments, useErrors, useIsDraft, useSession, useSimulator, useSubject } from './use-simulator.ts';

/** The earlier set-up as far as it still fits. A unit that does not is given up. */
function restage(subject: Subject, documents: readonly Document[], { setting }: Stage): Stage {
  const fits =
    setting.unit === undefined ||
    fittingUnits(subject, documents).some(({ metadata }) => metadata.name === setting.unit);
  return {
    subject,
    documents,
    setting: fitSetting(subject, documents, fits ? setting : { ...setting, unit: undefined }),
  };
}

/** Without `since`, which would be shown as a time of day. */
function explanationOf({ phase, plant }: Host): StepExplanation[] {
  return phase ? explainPhase(phase.plan, phase.run, plant).map((step) => ({ ...step, since: null })) : [];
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
  const subject = useSubject();
  const documents = useDocuments();
  const { session } = useSimulator();
  const { live, setback, replay } = useSession((state) => state);
  const runnable = useErrors().length === 0;
  const isDraft = useIsDraft(live?.recording.stage.subject);
  const script = live?.halt?.script ?? live?.recording.script ?? [];
  const untouched = script.length === 0;

  // With nothing done yet there is nothing to lose, so the run follows the draft unasked.
  useEffect(() => {
    const { live: current, busy } = session.getState();
    // A set-up that was guessed while the library could not be read is guessed again.
    const guessedBlind = current?.recording.stage.documents.length === 0 && documents.length > 0;
    const earlier = guessedBlind ? undefined : current?.recording.stage;
    if (!runnable || !untouched || busy || (earlier && isDraft)) return;
    const kept = current ? null : keptScript(subject);
    // Its unit is among the stored ones, which may not have arrived yet.
    if (kept?.setting.unit !== undefined && documents.length === 0) return;
    const stage = kept ? { subject, documents, setting: kept.setting } : earlier;
    replay(
      stage ? restage(subject, documents, stage) : { subject, documents, setting: firstSetting(subject, documents) },
      kept?.script ?? [],
    );
  }, [session, replay, subject, documents, runnable, isDraft, untouched]);

  if (!live) return setback === null ? null : <Notice tone="warning">{setback}</Notice>;
  const { status, recording } = live;
  const phase = shownPhase(recording, recording.host.phase?.path ?? null);
  const onDraft = (kept: typeof script): void => replay(restage(subject, documents, recording.stage), kept);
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
      <div className="simulate-body" data-of={recording.host.kind}>
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
        <section className="phase-now" aria-label="Now" tabIndex={0}>
          <RunNotices live={live} />
          <Requests live={live} />
          {phase && <ActiveSteps {...phase} explanation={explanationOf(recording.host)} />}
          <Tags live={live} />
        </section>
        {'children' in status ? (
          <BatchCharts recording={recording} status={status} />
        ) : (
          phase && <LiveChart key={status.transitional?.chart} {...phase} />
        )}
        <Record live={live} />
      </div>
    </>
  );
}
