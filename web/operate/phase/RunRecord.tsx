import { useMemo, type ReactElement, type ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { TagView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Trend } from '../trend/Trend.tsx';
import { Entries } from './Entries.tsx';
import { Journal } from './Journal.tsx';
import { useJournal } from './use-journal.ts';

interface RunRecordProps {
  /** `/phases/ID` or `/batches/ID`. */
  path: string;
  journalSeq: number;
  /** Those that the trend offers. */
  tags: TagView[];
  /** The path of the one phase of a batch that the trend is about. Without it, the trend spans the run. */
  trended?: string;
  /** What is trended has not ended, so the trend goes on. */
  live: boolean;
  /** What a further tab, Values, shows. */
  values?: ReactNode;
}

/** The messages, journal and trend of a phase or a batch. Its parent gives it a height. */
export function RunRecord(props: RunRecordProps): ReactElement {
  return <RecordTabs key={props.path} {...props} />;
}

function RecordTabs({ path, journalSeq, tags, trended, live, values }: RunRecordProps): ReactElement {
  const [query, setQuery] = useSearchParams();
  const { entries, readToSeq, error } = useJournal(path, journalSeq);
  const messages = useMemo(() => entries.filter(({ type }) => type === 'message'), [entries]);
  const trendedEntries = useMemo(
    () => (trended === undefined ? entries : entries.filter((entry) => entry.path === trended)),
    [entries, trended],
  );
  const tabs = [
    { id: 'messages', label: <>Messages {messages.length > 0 && <Badge>{messages.length}</Badge>}</> },
    { id: 'journal', label: 'Journal' },
    { id: 'trend', label: 'Trend' },
    ...(values ? [{ id: 'values', label: 'Values' }] : []),
  ];
  const tab = tabs.find(({ id }) => id === query.get('tab'))?.id ?? 'messages';
  const choose = (id: string): void => setQuery({ ...Object.fromEntries(query), tab: id }, { replace: true });
  return (
    <div className="panel phase-record" data-tab={tab}>
      <Tabs label="Record" tabs={tabs} value={tab} onChange={choose}>
        <ErrorNotice error={error} />
        {tab === 'messages' && messages.length > 0 && <Entries entries={messages} />}
        {tab === 'messages' && messages.length === 0 && readToSeq > 0 && (
          <EmptyState title="No messages yet">
            What the steps say appears here. The journal has everything else.
          </EmptyState>
        )}
        {tab === 'journal' && <Journal entries={entries} />}
        {tab === 'trend' && <Trend key={trended} tags={tags} journal={trendedEntries} live={live} />}
        {tab === 'values' && values}
      </Tabs>
    </div>
  );
}
