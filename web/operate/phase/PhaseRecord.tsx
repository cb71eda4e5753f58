import type { ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import type { PhaseSpec } from '../../../engine/documents/model.ts';
import type { PhaseView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Entries } from './Entries.tsx';
import { useJournal } from './use-journal.ts';
import { Values } from './Values.tsx';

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
