import type { ReactElement, ReactNode } from 'react';
import type { DocumentVersion, Pin } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Panel } from '../ui/Page.tsx';
import { versionPath } from './addresses.ts';
import { Comparison } from './Comparison.tsx';
import './comparison.css';

interface DifferenceProps {
  of: Pin;
  /** The version to compare it with. Null shows all of it as new. */
  from: number | null;
  aside?: ReactNode;
}

export function Difference({ of, from, aside }: DifferenceProps): ReactElement {
  const later = useResource<DocumentVersion>(versionPath(of));
  const first = useResource<DocumentVersion>(from === null ? null : versionPath({ ...of, version: from }));
  const earlier = from === null ? null : first.value;
  const span = from === null ? `all of version ${of.version}` : `from version ${from} to version ${of.version}`;
  return (
    <Panel title={`${of.name}, ${span}`} aside={aside}>
      {later.value && earlier !== undefined ? (
        <Comparison key={`${versionPath(of)}/${from}`} earlier={earlier} later={later.value} />
      ) : (
        <div className="comparison-awaited">
          <Awaiting error={later.error ?? first.error} />
        </div>
      )}
    </Panel>
  );
}
