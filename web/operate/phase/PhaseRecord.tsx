import { useState, type ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { OutputSpec, PhaseSpec, Scalar } from '../../../engine/documents/model.ts';
import type { JournalItem, PhaseView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { ShowOlder } from '../../ui/ShowOlder.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Time } from '../../ui/Time.tsx';
import { showQuantity, withoutNoise } from '../show.ts';
import { useJournal } from './use-journal.ts';

const ENTRIES_AT_A_TIME = 200;
const ABNORMAL = new Set<JournalItem['type']>(['alarm', 'control-gap', 'refusal', 'unscanned', 'dwell-reset', 'force']);

interface PhaseRecordProps {
  phase: PhaseView & { journalSeq: number };
  spec: PhaseSpec | undefined;
}

export function PhaseRecord({ phase, spec }: PhaseRecordProps): ReactElement {
  const [query, setQuery] = useSearchParams();
  const { entries, error } = useJournal(phase.id, phase.journalSeq);
  const messages = entries.filter(({ type }) => type === 'message');
  const tabs = [
    { id: 'messages', label: <>Messages {messages.length > 0 && <Badge>{messages.length}</Badge>}</> },
    { id: 'journal', label: 'Journal' },
    { id: 'values', label: 'Values' },
  ];
  const tab = tabs.find(({ id }) => id === query.get('tab'))?.id ?? 'messages';
  return (
    <div className="panel phase-record">
      <Tabs label="Record" tabs={tabs} value={tab} onChange={(id) => setQuery({ tab: id }, { replace: true })}>
        <ErrorNotice error={error} />
        {tab === 'messages' && <Entries entries={messages} />}
        {tab === 'messages' && messages.length === 0 && (
          <EmptyState title="No messages yet">
            What the steps say appears here. The journal has everything else.
          </EmptyState>
        )}
        {tab === 'journal' && <Entries entries={entries} withType />}
        {tab === 'values' && spec && (
          <>
            <Values title="Parameters" declared={spec.parameters} values={phase.status.parameters} />
            <Values title="Outputs" declared={spec.outputs} values={phase.status.outputs} />
          </>
        )}
      </Tabs>
    </div>
  );
}

/** Newest first, so that what has just come needs no scrolling. */
function Entries({ entries, withType = false }: { entries: JournalItem[]; withType?: boolean }): ReactElement {
  const [count, setCount] = useState(ENTRIES_AT_A_TIME);
  return (
    <>
      <ol className="entries" aria-live={withType ? 'off' : 'polite'}>
        {entries
          .slice(-count)
          .reverse()
          .map((entry) => (
            <li key={entry.seq} data-abnormal={ABNORMAL.has(entry.type)}>
              <p className="entry-stamp">
                <Time at={entry.at} />
                {withType ? <span>{entry.type}</span> : 'step' in entry && <code>{entry.step}</code>}
              </p>
              <p>{entry.text}</p>
            </li>
          ))}
      </ol>
      <ShowOlder more={entries.length > count ? () => setCount(count + ENTRIES_AT_A_TIME) : null} />
    </>
  );
}

interface ValuesProps {
  title: string;
  declared: OutputSpec[] | undefined;
  values: Record<string, Scalar>;
}

function Values({ title, declared = [], values }: ValuesProps): ReactElement {
  const assigned = new Map(Object.entries(values));
  return (
    <section className="phase-values" aria-label={title}>
      <h2>{title}</h2>
      {declared.length === 0 && <p className="muted small">This phase has none.</p>}
      <dl className="readings">
        {declared.map(({ name, type, unit, description }) => {
          const value = assigned.get(name);
          return (
            <div key={name}>
              <dt title={description}>{name}</dt>
              <dd className={value === undefined ? 'unassigned' : undefined}>
                {value === undefined ? 'not assigned' : showQuantity(withoutNoise(value), { type, unit })}
              </dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}
