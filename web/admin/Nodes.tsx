import { useEffect, useState, type ReactElement } from 'react';
import type { NodeItem } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Panel } from '../ui/Page.tsx';

const REFRESH_MS = 2_000;

/** Nothing on a single server. */
export function Nodes(): ReactElement | null {
  const [revision, setRevision] = useState(0);
  const { value: nodes = [], error } = useResource('/nodes', revision, getAll<NodeItem>);
  const isCluster = nodes.length > 0;
  useEffect(() => {
    if (!isCluster) return undefined;
    const timer = setInterval(() => setRevision((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, [isCluster]);
  if (!isCluster) return null;
  return <Panel title="Nodes">{error ? <Awaiting error={error} /> : <NodeTable nodes={nodes} />}</Panel>;
}

function NodeTable({ nodes }: { nodes: NodeItem[] }): ReactElement {
  return (
    <table className="table admin-table">
      <thead>
        <tr>
          <th>Address</th>
          <th>Roles</th>
          <th>Live runs</th>
        </tr>
      </thead>
      <tbody>
        {nodes.map(({ id, url, roles, liveRuns, leaving, self }) => (
          <tr key={id}>
            <th scope="row">
              {url}
              {self && ' (this node)'}
              {leaving && ' (stopping)'}
            </th>
            <td>{roles.join(', ')}</td>
            <td>{liveRuns}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
