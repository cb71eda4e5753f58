import { Ban, Download, SearchX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { AuditItem } from '../../server/protocol/index.ts';
import { useObstacle } from '../api/session.ts';
import { useList } from '../api/use-list.ts';
import { batchAddress } from '../operate/batch/addresses.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { ShowOlder } from '../ui/ShowOlder.tsx';
import { SignatureLine } from '../ui/SignatureLine.tsx';
import { Time } from '../ui/Time.tsx';
import { ChainStatus } from './ChainStatus.tsx';
import { AREA_NAMES, serverQuery, TrailFilters } from './TrailFilters.tsx';
import './audit.css';

const TITLE = 'Audit trail';
const ITEMS_AT_A_TIME = 100;

export default function AuditPage(): ReactElement {
  const [filters, setFilters] = useSearchParams();
  const [asked, setAsked] = useState(0);
  const obstacle = useObstacle('audit');
  if (obstacle) {
    return (
      <Page>
        <PageHeader title={TITLE} />
        <Notice>{obstacle}</Notice>
      </Page>
    );
  }
  const query = serverQuery(filters);
  const download = (
    <a className="button" data-variant="default" data-size="normal" href={`/api/v1/audit.csv?${query}`} download>
      <Download aria-hidden />
      CSV
    </a>
  );
  const apply = (chosen: URLSearchParams): void => {
    setFilters(chosen);
    setAsked(asked + 1);
  };
  return (
    <Page>
      <PageHeader
        title={TITLE}
        subtitle="What people and systems did or were refused, newest first."
        actions={download}
      />
      <ChainStatus />
      <TrailFilters key={query} filters={filters} onApply={apply} />
      <div className="panel">
        <Trail key={query} query={query} revision={String(asked)} />
      </div>
    </Page>
  );
}

function Trail({ query, revision }: { query: string; revision: string }): ReactElement {
  const { items, error, more } = useList<AuditItem>(`/audit?limit=${ITEMS_AT_A_TIME}&${query}`, revision);
  if (!items) return <Awaiting error={error} />;
  if (items.length === 0) {
    return (
      <EmptyState icon={SearchX} title="Nothing matches">
        Widen the filters to see more.
      </EmptyState>
    );
  }
  return (
    <>
      {error && <Awaiting error={error} />}
      <table className="table audit-table">
        <thead>
          <tr>
            <th>Time</th>
            <th>Who</th>
            <th>Area</th>
            <th>What</th>
            <th>Lot or phase</th>
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <Row key={`${item.chain} ${item.seq}`} item={item} />
          ))}
        </tbody>
      </table>
      <ShowOlder more={more} />
    </>
  );
}

function Row({ item: { at, actor, area, refused, text, signature, run } }: { item: AuditItem }): ReactElement {
  return (
    <tr>
      <td>
        <Time at={at} withDate />
      </td>
      <td>{actor}</td>
      <td className="muted">{AREA_NAMES[area]}</td>
      <td>
        {refused && (
          <Badge tone="warning" icon={Ban}>
            Refused
          </Badge>
        )}{' '}
        {text}
        {signature && (
          <div>
            <SignatureLine signature={signature} />
          </div>
        )}
      </td>
      <td>
        {run && (
          <Link href={run.kind === 'batch' ? batchAddress(run.id) : `/phases/${run.id}`}>
            {run.lotId ?? run.template}
          </Link>
        )}
      </td>
    </tr>
  );
}
