import type { ReactElement } from 'react';
import { hasEnded } from '../../engine/phase/states.ts';
import type { GapEvidence, JournalItem } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { journalPath } from '../operate/phase/use-journal.ts';
import { periodOf } from '../operate/trend/timeline.ts';
import { Trend } from '../operate/trend/Trend.tsx';
import { Awaiting } from '../ui/Awaiting.tsx';

const LEAST_SIDE_MS = 30_000;

/** The phase's tags, for as long again as the gap on either side of it. */
export function GapTrend({ gap, revision }: { gap: GapEvidence; revision: string }): ReactElement {
  const run = gap.phase === gap.batch ? 'batches' : 'phases';
  const { value: journal, error } = useResource(journalPath(`/${run}/${gap.phase}`), revision, getAll<JournalItem>);
  if (!journal) return <Awaiting error={error} />;
  const { fromMs, toMs } = periodOf(gap);
  const sideMs = Math.max(LEAST_SIDE_MS, toMs - fromMs);
  const ended = journal.some(
    (entry) =>
      entry.seq > gap.seq && entry.type === 'state' && (entry.path ?? null) === gap.path && hasEnded(entry.state),
  );
  return (
    <Trend
      tags={gap.tags}
      journal={journal}
      live={!ended}
      aroundGap={{ fromMs: fromMs - sideMs, toMs: toMs + sideMs }}
    />
  );
}
