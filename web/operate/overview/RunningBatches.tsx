import { ChevronRight, Layers } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { BatchSummary } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Panel } from '../../ui/Page.tsx';
import { batchAddress } from '../batch/addresses.ts';
import { BatchState } from '../batch/BatchState.tsx';
import { PhaseCount } from '../batch/PhaseCount.tsx';

export function RunningBatches({ batches }: { batches: BatchSummary[] }): ReactElement {
  return (
    <Panel title="Running batches" aside={batches.length > 0 && <Badge>{batches.length}</Badge>}>
      {batches.length === 0 && (
        <p className="overview-empty">
          <Layers aria-hidden />
          <span className="live-value">None is running. Start a batch, and follow it from here.</span>
        </p>
      )}
      <ul className="link-rows running-batches">
        {batches.map(({ id, lotId, recipe, state, message, progress }) => (
          <li key={id}>
            <Link href={batchAddress(id)}>
              <span>
                <BatchState state={state} queued={progress?.queued} />
              </span>
              <span className="two-lines">
                <strong>Lot {lotId}</strong>
                <span>{recipe}</span>
              </span>
              <span className="two-lines">
                <span className="live-value">
                  {progress?.queued && 'Next: '}
                  {progress?.title}
                </span>
                <span className="live-value">{message || progress?.units.join(', ')}</span>
              </span>
              <span>{progress && <PhaseCount done={progress.phasesDone} of={progress.phases} state={state} />}</span>
              <ChevronRight aria-hidden />
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
