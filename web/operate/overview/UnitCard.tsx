import type { ReactElement } from 'react';
import type { UnitView } from '../../../server/protocol/index.ts';
import { Badge } from '../../ui/Badge.tsx';
import { LinkButton } from '../../ui/Button.tsx';
import { runAddress } from '../batch/addresses.ts';
import { RunLink } from '../batch/RunLink.tsx';
import { UnitLink, UnitMark } from '../equipment/UnitLink.tsx';
import { StateBadge } from '../StateBadge.tsx';
import { TagList } from '../TagList.tsx';

export function UnitCard({ unit }: { unit: UnitView }): ReactElement {
  const { name, owner, queue } = unit;
  return (
    <section className="panel unit" aria-label={name}>
      <div className="unit-heading">
        <div className="row">
          <h2>{name}</h2>
          <span className="muted small">{unit.class}</span>
          <UnitMark unit={unit} />
        </div>
        <p className="muted small">{unit.description}</p>
        {unit.link && <UnitLink link={unit.link} />}
      </div>
      <div className="unit-use">
        <div className="unit-owner">
          {owner ? (
            <>
              <StateBadge state={owner.state} />
              <span className="live-value">
                <RunLink run={owner} /> {owner.kind === 'batch' && <span className="muted">{owner.template}</span>}
              </span>
              <LinkButton href={runAddress(owner)} size="small">
                Open
              </LinkButton>
            </>
          ) : (
            <>
              <span className="muted live-value">{queue.length > 0 ? 'Not in use' : 'Free'}</span>
              <LinkButton href={`/start?${new URLSearchParams({ unit: name })}`} size="small">
                Start a phase here
              </LinkButton>
            </>
          )}
        </div>
        {queue.length > 0 && (
          <ol className="unit-queue" aria-label={`Waiting for ${name}`}>
            {queue.map((run, index) => (
              <li key={run.id}>
                <Badge>{index === 0 ? 'Next' : `No. ${index + 1}`}</Badge>
                <span className="live-value">
                  <RunLink run={run} /> <span className="muted">{run.template}</span>{' '}
                  {run.state !== 'Running' && <StateBadge state={run.state} />}
                  <span className="unit-queue-why">{run.message}</span>
                </span>
              </li>
            ))}
          </ol>
        )}
      </div>
      <div>
        <TagList tags={unit.tags} roles={unit.roles} explained={Boolean(unit.link?.problem)} />
      </div>
    </section>
  );
}
