import type { ReactElement } from 'react';
import type { TagView } from '../../server/protocol/index.ts';
import { Badge } from '../ui/Badge.tsx';
import { showReading } from '../ui/show.ts';
import './readings.css';

interface TagListProps {
  tags: TagView[];
  /** Role to module name. A module's role says what it is, where its name is only a number. */
  roles?: Record<string, string>;
}

export function TagList({ tags, roles = {} }: TagListProps): ReactElement {
  const roleOf = new Map(Object.entries(roles).map(([role, module]) => [module, role]));
  return (
    <dl className="readings">
      {tags.map(({ path, type, unit, value }) => (
        <div key={path}>
          <dt>
            {path} <span className="reading-role">{roleOf.get(path.slice(0, path.lastIndexOf('.')))}</span>
          </dt>
          <dd>
            <span className="live-value" data-value={typeof value === 'boolean' ? value : undefined}>
              {value === null ? <Badge tone="warning">Unreadable</Badge> : showReading(value, type)}
            </span>
            <span className="reading-unit">{type !== 'TIME' && unit}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
