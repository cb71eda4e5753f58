import type { ReactElement } from 'react';
import type { GapVerdict } from '../../engine/documents/model.ts';
import type { ControlGap } from '../../engine/phase/io.ts';
import type { Tone } from '../ui/Badge.tsx';
import { Time } from '../ui/Time.tsx';
import { showElapsed } from './show.ts';

export const VERDICTS: Record<GapVerdict, { tone: Tone; meaning: string }> = {
  Fail: { tone: 'danger', meaning: 'A step could not survive the interruption.' },
  Hold: { tone: 'warning', meaning: 'A person decides whether to go on, and signs the Restart.' },
  Extend: { tone: 'neutral', meaning: 'The lost time is made up, so the dwell is served in full.' },
  Count: { tone: 'neutral', meaning: 'The lost time counts as dwell.' },
};

/** A control gap in one plain sentence. */
export function GapAccount({ gap: { from, to, seconds } }: { gap: ControlGap }): ReactElement {
  return (
    <>
      Nothing was in control {seconds === null ? 'for an unknown time' : `for ${showElapsed(seconds)}`}, from{' '}
      <Time at={from} /> to <Time at={to} />
      {seconds === null && ', as the clock went backward'}.
    </>
  );
}
