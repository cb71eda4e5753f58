import { lazy, Suspense, type ReactElement } from 'react';
import type { JournalItem, TagView } from '../../../server/protocol/index.ts';
import type { Period } from './timeline.ts';

const TrendStrips = lazy(async () => ({ default: (await import('./TrendStrips.tsx')).TrendStrips }));

export interface TrendProps {
  tags: TagView[];
  /** Of a phase or of a whole batch. It gives the span of time, the step marks and the gaps. */
  journal: readonly JournalItem[];
  /** The run has not ended, so the trend goes on to the present. */
  live: boolean;
  /** A control gap to open on, in place of the whole run. Each tag then tells its value on both sides. */
  gap?: Period;
}

/** The stored history of a run's tags. The code that draws it is fetched when one is first shown. */
export function Trend(props: TrendProps): ReactElement {
  return (
    <Suspense>
      <TrendStrips {...props} />
    </Suspense>
  );
}
