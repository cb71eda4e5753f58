import { useState, type ReactElement } from 'react';
import type { GapEvidence, JournalItem, RuledGap } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Followed } from './Followed.tsx';
import { GapFacts } from './GapFacts.tsx';
import { GapTrend } from './GapTrend.tsx';
import { Rulings } from './Rulings.tsx';
import type { Decide } from './use-changes.ts';

interface GapExceptionProps {
  gap: RuledGap;
  followed: JournalItem[];
  /** It is the first that needs a ruling, so its trend shows unasked. */
  isNext: boolean;
  revision: string;
  decide: Decide;
}

/** All that a ruling needs, so that a lot can be decided without leaving its page. */
export function GapException({ gap, followed, isNext, revision, decide }: GapExceptionProps): ReactElement {
  const [trended, setTrended] = useState(isNext);
  const { value: evidence, error } = useResource<GapEvidence>(
    trended ? `/control-gaps/${encodeURIComponent(gap.id)}` : null,
  );
  return (
    <>
      <GapFacts gap={gap} />
      <Followed entries={followed} />
      <Rulings gap={gap} decide={decide} />
      <details className="gap-trend" open={isNext} onToggle={({ currentTarget }) => setTrended(currentTarget.open)}>
        <summary>Trend before and after</summary>
        <ErrorNotice error={error} />
        {evidence && <GapTrend gap={evidence} revision={revision} />}
      </details>
    </>
  );
}
