import { ClipboardCheck, Download } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import type { BatchRecord } from '../../server/protocol/index.ts';
import { layOutRecord } from '../../server/protocol/record-layout.ts';
import { useResource } from '../api/use-resource.ts';
import { reviewAddress } from '../review/addresses.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { RecordCell, RecordTable } from './RecordTable.tsx';
import './record-page.css';

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const DOWNLOADS = { PDF: `.pdf?timeZone=${encodeURIComponent(timeZone)}`, CSV: '.csv', JSON: '' };

export default function RecordPage({ batch }: { batch: string }): ReactElement {
  const path = `/batches/${encodeURIComponent(batch)}/record`;
  const { value: record, error } = useResource<BatchRecord>(path);
  const layout = useMemo(() => record && layOutRecord(record), [record]);
  if (!layout) {
    return (
      <Page>
        <PageHeader title="Batch record" />
        <Awaiting error={error} />
      </Page>
    );
  }
  return (
    <Page>
      <PageHeader
        title={layout.title}
        actions={
          <>
            <LinkButton href={reviewAddress(batch)} icon={ClipboardCheck} variant="quiet">
              Review this lot
            </LinkButton>
            {Object.entries(DOWNLOADS).map(([format, suffix]) => (
              <a key={format} className="button" data-size="normal" href={`/api/v1${path}${suffix}`} download>
                <Download aria-hidden />
                {format}
              </a>
            ))}
          </>
        }
      />
      {layout.cautions.map(({ title, text, grave }) => (
        <Notice key={title} tone={grave ? 'danger' : 'warning'} title={title}>
          {text}
        </Notice>
      ))}
      <Panel title="Summary">
        <dl className="panel-body record-facts">
          {layout.facts.map(([label, value]) => (
            <div key={label}>
              <dt className="muted">{label}</dt>
              <dd>
                <RecordCell cell={value} />
              </dd>
            </div>
          ))}
        </dl>
      </Panel>
      {layout.sections.map((section) => (
        <RecordTable key={section.title} section={section} />
      ))}
    </Page>
  );
}
