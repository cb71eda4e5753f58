import type { ReactElement } from 'react';
import { hasEnded } from '../../engine/phase/states.ts';
import type { GapEvidence, JournalItem } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { journalPath } from '../operate/phase/use-journal.ts';
import { periodOf } from '../operate/trend/timeline.ts';
import { Trend } from '../operate/trend/Trend.tsx';
import { Awaiting } from '../ui/Awaiting.tsx';

export function GapTrend({ gap, revision }: { gap: GapEvidence; revision: string }): ReactElement {
  const run = gap.phase === gap.batch ? 'batches' : 'phases';
  const { value: journal, error } = useResource(journalPath(`/${run}/${gap.phase}`), revision, getAll<JournalItem>);
  if (!journal) return <Awaiting error={error} />;
  const ended = journal.some(
    (entry) =>
      entry.seq > gap.seq && entry.type === 'state' && (entry.path ?? null) === gap.path && hasEnded(entry.state),
  );
  return <Trend tags={gap.tags} journal={journal} live={!ended} gap={periodOf(gap)} />;
}
