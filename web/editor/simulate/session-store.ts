/** A simulation that is worked by hand. It belongs to the open document, and so outlasts its tab. */
import { createStore, type StoreApi } from 'zustand';
import { formatDuration } from '../../../engine/documents/duration.ts';
import type { ScriptVerb } from '../../../engine/documents/model.ts';
import { TIMING } from '../../../engine/limits.ts';
import { hasEnded } from '../../../engine/phase/index.ts';
import {
  replaying,
  type Host,
  type Recording,
  type ScriptFailure,
  type Stage,
} from '../../../engine/scenario/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { inSlices, runSlice } from './slices.ts';

/** How far "Next change" looks ahead. */
const HORIZON_MS = 3_600_000;

/** A recording changes in place, so each change is published as a new one of these. */
export interface Live {
  recording: Recording;
  status: Host['status'];
  /** A replay stopped at this verb of this script, and nothing has been done since. */
  halt: { failure: ScriptFailure; script: readonly ScriptVerb[] } | null;
}

export interface SessionState {
  live: Live | null;
  /** The run that a replay has just put aside, so that no recording is lost to one click. */
  replaced: Live | null;
  /** Why the last thing asked for did not happen. */
  setback: string | null;
  playing: boolean;
  speed: number;
  /** Long work that is under way. Nothing else is done to the run meanwhile. */
  busy: { doing: string; stop: () => void } | null;

  /** Starts from Idle and plays `script`. Until that has ended, the run before it stands. */
  replay: (stage: Stage, script: readonly ScriptVerb[]) => void;
  bringBack: () => void;
  act: (deed: (recording: Recording) => Verdict | void) => void;
  /** Lets up to so many scans pass: fewer, if they would keep the page waiting. */
  scan: (scans: number) => void;
  nextChange: () => void;
  setPlaying: (playing: boolean) => void;
  setSpeed: (speed: number) => void;
}

export type SessionStore = StoreApi<SessionState>;

export function createSessionStore(): SessionStore {
  return createStore<SessionState>()((set, get) => {
    const publish = (recording: Recording, halt: Live['halt'] = null, replaced: Live | null = null): void =>
      set({ live: { recording, status: recording.host.status, halt }, replaced });
    const begin = (doing: string): AbortSignal => {
      get().busy?.stop();
      const stopping = new AbortController();
      const stop = (): void => {
        stopping.abort();
        set({ busy: null });
      };
      set({ busy: { doing, stop }, playing: false, setback: null });
      return stopping.signal;
    };
    const idleRecording = (): Recording | undefined => (get().busy ? undefined : get().live?.recording);

    return {
      live: null,
      replaced: null,
      setback: null,
      playing: false,
      speed: 1,
      busy: null,

      replay(stage, script) {
        void inSlices(replaying(stage, script), begin('Replaying')).then((ended) => {
          if (!ended) return;
          const replayed = ended.value;
          set({ busy: null, setback: replayed.ok ? null : replayed.message });
          if (!replayed.ok) return;
          const { recording, failure } = replayed.value;
          const { live, replaced } = get();
          publish(recording, failure && { failure, script }, live?.recording.script.length ? live : replaced);
        });
      },
      bringBack() {
        const { replaced, busy } = get();
        if (replaced && !busy) set({ live: replaced, replaced: null, setback: null });
      },
      act(deed) {
        const recording = idleRecording();
        if (!recording) return;
        const verdict = deed(recording);
        set({ setback: verdict && !verdict.ok ? verdict.message : null });
        publish(recording);
      },
      scan(scans) {
        const recording = idleRecording();
        if (!recording) return;
        const { host } = recording;
        const hadEnded = hasEnded(host.run.state);
        runSlice(recording.scanning(scans));
        publish(recording);
        if (host.plant.fault !== null || (!hadEnded && hasEnded(host.run.state))) set({ playing: false });
      },
      nextChange() {
        const recording = idleRecording();
        if (!recording) return;
        const work = recording.untilChange(HORIZON_MS / TIMING.scanMs);
        void inSlices(work, begin('Looking for the next change'), () => publish(recording)).then((ended) => {
          if (!ended) return;
          const quiet = !ended.value && recording.host.plant.fault === null;
          set({ busy: null, setback: quiet ? `Nothing changed in ${formatDuration(HORIZON_MS)}.` : null });
          publish(recording);
        });
      },
      setPlaying: (playing) => set({ playing }),
      setSpeed: (speed) => set({ speed }),
    };
  });
}
