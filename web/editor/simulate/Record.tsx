import { useState, type ReactElement } from 'react';
import { showValue } from '../../../engine/documents/scalar.ts';
import { declaredOutputs, variablesOf } from '../../../engine/scenario/index.ts';
import { Entries } from '../../operate/phase/Entries.tsx';
import { Values } from '../../operate/phase/Values.tsx';
import { withoutNoise } from '../../ui/show.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Script } from './Script.tsx';
import type { Live } from './session-store.ts';
import { VirtualTime } from './VirtualTime.tsx';

const TABS = (['Script', 'Values', 'Messages', 'Journal'] as const).map((id) => ({ id, label: id }));

function Messages({ live }: { live: Live }): ReactElement {
  const messages = live.recording.host.journal.filter(({ type }) => type === 'message');
  if (messages.length > 0) return <Entries entries={messages} stamp={VirtualTime} />;
  return <EmptyState title="No messages yet">What the steps say with MESSAGE appears here.</EmptyState>;
}

function AllValues({ live: { recording, status } }: { live: Live }): ReactElement {
  const { host, stage } = recording;
  const variables = host.phase ? variablesOf(host.phase) : [];
  return (
    <>
      <section className="phase-values" aria-label="Variables">
        <h2>Variables</h2>
        {variables.length === 0 && <p className="muted small">None has a value yet.</p>}
        <dl className="readings">
          {variables.map(({ name, value }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{showValue(typeof value === 'number' ? withoutNoise(value) : value)}</dd>
            </div>
          ))}
        </dl>
      </section>
      <Values title="Outputs" declared={declaredOutputs(host)} values={status.outputs} />
      <Values title="Parameters" declared={stage.subject.spec.parameters} values={status.parameters} />
    </>
  );
}

export function Record({ live }: { live: Live }): ReactElement {
  const [tab, setTab] = useState<(typeof TABS)[number]['id']>('Script');
  return (
    <div className="panel phase-record">
      <Tabs label="Record" tabs={TABS} value={tab} onChange={setTab}>
        {tab === 'Script' && <Script live={live} />}
        {tab === 'Values' && <AllValues live={live} />}
        {tab === 'Messages' && <Messages live={live} />}
        {tab === 'Journal' && <Entries entries={live.recording.host.journal} stamp={VirtualTime} withType />}
      </Tabs>
    </div>
  );
}
