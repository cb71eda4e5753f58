import type { ReactElement } from 'react';
import type { TagView } from '../../server/protocol/index.ts';
import { Badge } from '../ui/Badge.tsx';
import { showReading } from './show.ts';
import './readings.css';

export function TagList({ tags }: { tags: TagView[] }): ReactElement {
  return (
    <dl className="readings">
      {tags.map(({ path, type, unit, value }) => (
        <div key={path}>
          <dt>{path}</dt>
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
