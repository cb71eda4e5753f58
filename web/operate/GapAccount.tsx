import type { ReactElement } from 'react';
import type { ControlGap } from '../../engine/phase/io.ts';
import { Time } from '../ui/Time.tsx';
import { showElapsed } from '../ui/show.ts';

/** A control gap in one plain sentence. */
export function GapAccount({ gap: { from, to, seconds } }: { gap: ControlGap }): ReactElement {
  return (
    <>
      Nothing was in control {seconds === null ? 'for an unknown time' : `for ${showElapsed(Math.round(seconds))}`},
      from <Time at={from} /> to <Time at={to} />
      {seconds === null && ', as the clock went backward'}.
    </>
  );
}
