import { Factory, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTopic } from '../../api/live.ts';
import { Awaiting } from '../../ui/Awaiting.tsx';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { Attention } from './Attention.tsx';
import { needsOf, type PlantNow } from './needs.ts';
import { RecentPhases } from './RecentPhases.tsx';
import { RunningBatches } from './RunningBatches.tsx';
import { UnitCard } from './UnitCard.tsx';
import './overview.css';

export function OverviewPage(): ReactElement {
  const alarms = useTopic('alarm-summary');
  const units = useTopic('units');
  const batches = useTopic('batches');
  const prompts = useTopic('prompts');
  return (
    <Page>
      <PageHeader
        title="Overview"
        actions={
          <>
            <LinkButton href="/start">Start a phase</LinkButton>
            <LinkButton href="/start?recipe=" variant="primary" icon={Play}>
              Start a batch
            </LinkButton>
          </>
        }
      />
      {alarms && units && batches && prompts ? <Plant now={{ alarms, units, batches, prompts }} /> : <Awaiting />}
    </Page>
  );
}

function Plant({ now }: { now: PlantNow }): ReactElement {
  const { units, batches } = now;
  return (
    <>
      <Attention needs={needsOf(now)} />
      <RunningBatches batches={batches} />
      <div className="units">
        {units.map((unit) => (
          <UnitCard key={unit.name} unit={unit} />
        ))}
        {units.length === 0 && (
          <div className="panel">
            <EmptyState
              icon={Factory}
              title="No units yet"
              action={<LinkButton href="/library">Open the library</LinkButton>}
            >
              An author describes each piece of equipment in a Unit document.
            </EmptyState>
          </div>
        )}
      </div>
      <RecentPhases revision={units.map(({ owner }) => `${owner?.id} ${owner?.state}`).join()} />
    </>
  );
}
