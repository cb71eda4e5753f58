import type { ReactElement } from 'react';
import type { TagView } from '../../server/protocol/index.ts';
import { Badge } from '../ui/Badge.tsx';
import { showCause, showReading } from '../ui/show.ts';
import './readings.css';

interface TagListProps {
  tags: TagView[];
  /** Role to module name. A module's role says what it is, where its name is only a number. */
  roles?: Record<string, string>;
  /** The page says why none of them can be read. */
  explained?: boolean;
}

export function TagList({ tags, roles = {}, explained = false }: TagListProps): ReactElement {
  const roleOf = new Map(Object.entries(roles).map(([role, module]) => [module, role]));
  // A lost link gives every tag the same reason, which is said once.
  const shared = tags.every(({ reason }) => reason === tags[0]?.reason) ? tags[0]?.reason : undefined;
  const unreadable =
    explained || shared ? <span className="unassigned">Unreadable</span> : <Badge tone="warning">Unreadable</Badge>;
  return (
    <>
      {shared && !explained && <p className="readings-reason">{showCause(shared)}</p>}
      <dl className="readings">
        {tags.map(({ path, type, unit, value, reason }) => (
          <div key={path}>
            <dt>
              {path} <span className="reading-role">{roleOf.get(path.slice(0, path.lastIndexOf('.')))}</span>
            </dt>
            <dd>
              <span className="live-value" data-value={typeof value === 'boolean' ? value : undefined}>
                {value === null ? unreadable : showReading(value, type)}
              </span>
              <span className="reading-unit">{type !== 'TIME' && unit}</span>
            </dd>
            {reason && !shared && !explained && <dd className="reading-reason">{showCause(reason)}</dd>}
          </div>
        ))}
      </dl>
    </>
  );
}
