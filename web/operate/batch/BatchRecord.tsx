import { ChevronsDown, ChevronsUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { Topics } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { RunRecord } from '../phase/RunRecord.tsx';
import { useTrendTags } from './use-trend-tags.ts';

interface BatchRecordProps {
  batch: Topics[`batch:${string}`];
  /** The one that is chosen; undefined for the recipe. */
  element: ElementStatus | undefined;
}

/** A strip with the latest messages. It takes the element's room while the address names one of its tabs. */
export function BatchRecord({ batch, element }: BatchRecordProps): ReactElement {
  const { id, journalSeq, status } = batch;
  const tags = useTrendTags(batch, element);
  const [query, setQuery] = useSearchParams();
  const { tab, ...others } = Object.fromEntries(query);
  const tall = tab !== undefined;
  const phase = element?.level === 'Phase' ? element : undefined;
  return (
    <div className="batch-record" data-tall={tall}>
      <RunRecord
        path={`/batches/${id}`}
        journalSeq={journalSeq}
        tags={tags}
        trended={phase?.path}
        live={(phase ?? status).endedAt === null}
      />
      <Button
        variant="quiet"
        size="small"
        icon={tall ? ChevronsDown : ChevronsUp}
        onClick={() => setQuery(tall ? others : { ...others, tab: 'messages' }, { replace: true })}
      >
        {tall ? 'Shrink' : 'Enlarge'}
      </Button>
    </div>
  );
}
