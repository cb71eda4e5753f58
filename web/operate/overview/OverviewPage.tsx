import { Factory, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { UnitView } from '../../../server/protocol/index.ts';
import { useTopic } from '../../api/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { LinkButton } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Page, PageHeader } from '../../ui/Page.tsx';
import { StateBadge } from '../StateBadge.tsx';
import { TagList } from '../TagList.tsx';
import { Attention } from './Attention.tsx';
import { RecentPhases } from './RecentPhases.tsx';
import './overview.css';

export function OverviewPage(): ReactElement {
  const units = useTopic('units');
  return (
    <Page>
      <PageHeader
        title="Overview"
        actions={
          <LinkButton href="/start" variant="primary" icon={Play}>
            Start a phase
          </LinkButton>
        }
      />
      {units && (
        <>
          <Attention units={units} />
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
      )}
    </Page>
  );
}

function UnitCard({ unit }: { unit: UnitView }): ReactElement {
  const { name, owner } = unit;
  return (
    <section className="panel unit" aria-label={name}>
      <div className="unit-heading">
        <div className="row">
          <h2>{name}</h2>
          <span className="muted small">{unit.class}</span>
          {unit.simulated && <Badge>Simulated</Badge>}
        </div>
        <p className="muted small">{unit.description}</p>
      </div>
      <div className="unit-owner">
        {owner ? (
          <>
            <StateBadge state={owner.state} />
            <Link href={`/phases/${owner.id}`}>{owner.template}</Link>
            <LinkButton href={`/phases/${owner.id}`} size="small">
              Open
            </LinkButton>
          </>
        ) : (
          <>
            <span className="muted live-value">Free</span>
            <LinkButton href={`/start?${new URLSearchParams({ unit: name })}`} size="small">
              Start a phase here
            </LinkButton>
          </>
        )}
      </div>
      <TagList tags={unit.tags} roles={unit.roles} />
    </section>
  );
}
