import { Layers, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { DEMO_HISTORY, type BatchSummary } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { useList } from '../../api/use-list.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { DemoMark } from '../../ui/marks.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { Time } from '../../ui/Time.tsx';
import { useListSearch } from '../../ui/use-list-search.tsx';
import { batchAddress } from './addresses.ts';
import { BatchState } from './BatchState.tsx';

export function BatchesPage(): ReactElement {
  const running = new Map(useTopic('batches')?.map((batch) => [batch.id, batch]));
  const search = useListSearch('Search the batches');
  const { items, error, more } = useList<BatchSummary>(
    `/batches?limit=50${search.parameter}`,
    [...running.keys()].join(),
  );
  return (
    <Page>
      <PageHeader
        title="Batches"
        subtitle="Newest first."
        actions={
          <>
            {search.box}
            <LinkButton href="/start?recipe=" variant="primary" icon={Play}>
              Start a batch
            </LinkButton>
          </>
        }
      />
      {(!items || error) && <Awaiting error={error} />}
      {items?.length === 0 && (
        <div className="panel">
          {search.nothingFound ?? (
            <EmptyState icon={Layers} title="No batch has been made yet">
              Start a batch from a recipe. It is listed here from then on, with its whole record.
            </EmptyState>
          )}
        </div>
      )}
      {items && items.length > 0 && (
        <div className="panel">
          <table className="table runs">
            <thead>
              <tr>
                <th>Lot</th>
                <th>Recipe</th>
                <th>Unit</th>
                <th>State</th>
                <th>Created</th>
                <th>By</th>
                <th>Message</th>
              </tr>
            </thead>
            <tbody>
              {items.map((listed) => (
                <BatchRow key={listed.id} batch={running.get(listed.id) ?? listed} />
              ))}
            </tbody>
          </table>
          <ShowOlder more={more} />
        </div>
      )}
    </Page>
  );
}

function BatchRow({ batch }: { batch: BatchSummary }): ReactElement {
  return (
    <tr>
      <td>
        <Link href={batchAddress(batch.id)}>{batch.lotId}</Link>
      </td>
      <td>
        {batch.recipe} <span className="muted">v{batch.recipeVersion}</span>
      </td>
      <td>{batch.unit}</td>
      <td>
        <BatchState state={batch.state} queued={batch.progress?.queued} />
      </td>
      <td>
        <Time at={batch.createdAt} />
      </td>
      <td>{batch.createdBy === DEMO_HISTORY ? <DemoMark /> : batch.createdBy}</td>
      <td className="muted">{batch.message || batch.progress?.title}</td>
    </tr>
  );
}
