import { ChevronsDown, ChevronsUp } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { Topics, UnitView } from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';
import { Button } from '../../ui/Button.tsx';
import { RunRecord } from '../phase/RunRecord.tsx';

function unitsOf(elements: ElementStatus[]): string[] {
  return elements.flatMap(({ unit, children }) => (unit === null ? unitsOf(children) : unit));
}

/** A strip with the latest messages. It takes the element's room while the address names one of its tabs. */
export function BatchRecord({ batch }: { batch: Topics[`batch:${string}`] }): ReactElement {
  const { id, journalSeq, status } = batch;
  const [query, setQuery] = useSearchParams();
  const tall = query.has('tab');
  const resize = (): void => {
    const { tab, ...others } = Object.fromEntries(query);
    setQuery(tab === undefined ? { ...others, tab: 'messages' } : others, { replace: true });
  };
  const { value: units } = useResource('/units', 0, getAll<UnitView>);
  const used = [...new Set(unitsOf(status.children))].join();
  const tags = useMemo(
    () =>
      (units ?? [])
        .filter(({ name }) => used.split(',').includes(name))
        .flatMap((unit) => unit.tags.map((tag) => ({ ...tag, path: tag.address }))),
    [units, used],
  );
  return (
    <div className="batch-record" data-tall={tall}>
      <RunRecord path={`/batches/${id}`} journalSeq={journalSeq} tags={tags} live={status.endedAt === null} />
      <Button variant="quiet" size="small" icon={tall ? ChevronsDown : ChevronsUp} onClick={resize}>
        {tall ? 'Shrink' : 'Enlarge'}
      </Button>
    </div>
  );
}
