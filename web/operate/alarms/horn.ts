/** The sound of an alarm. Priority is heard in the number of tones, their pitch and how soon they come again. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { AlarmPriority } from '../../../server/protocol/index.ts';

const CALLS = {
  high: { tones: 3, hertz: 880, everyMs: 4_000 },
  medium: { tones: 2, hertz: 660, everyMs: 10_000 },
  low: { tones: 1, hertz: 440, everyMs: 30_000 },
} satisfies Record<AlarmPriority, object>;
const TONE_SECONDS = 0.22;
const VOLUME = 0.3;

interface Horn {
  muted: boolean;
  /** A browser keeps a page silent until it has been touched. */
  blocked: boolean;
}

export const useHorn = create<Horn>()(
  persist((): Horn => ({ muted: false, blocked: false }), {
    name: 'phaseline.horn',
    partialize: ({ muted }) => ({ muted }),
  }),
);

function play(audio: AudioContext, { tones, hertz }: (typeof CALLS)[AlarmPriority]): void {
  for (let n = 0; n < tones; n++) {
    const start = audio.currentTime + n * TONE_SECONDS;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency: hertz });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).linearRampToValueAtTime(0, start + TONE_SECONDS);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + TONE_SECONDS);
  }
}

let shared: AudioContext | undefined;

/** Sounds until the function that it returns is called. */
export function sound(priority: AlarmPriority): () => void {
  const audio = (shared ??= new AudioContext());
  const call = (): void => {
    useHorn.setState({ blocked: audio.state !== 'running' });
    if (audio.state === 'running') play(audio, CALLS[priority]);
  };
  const ended = new AbortController();
  const { signal } = ended;
  audio.addEventListener('statechange', call, { signal });
  for (const gesture of ['click', 'keydown']) addEventListener(gesture, () => void audio.resume(), { signal });
  const repeat = setInterval(call, CALLS[priority].everyMs);
  void audio.resume();
  call();
  return () => {
    ended.abort();
    clearInterval(repeat);
    useHorn.setState({ blocked: false });
  };
}
