import { useState, type ReactElement } from 'react';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import type { NodeView } from '../../../server/protocol/index.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { ProbeFailure } from './ConnectionTest.tsx';
import { showNodeValue } from './LiveTag.tsx';
import { NodeTree } from './NodeTree.tsx';
import { usePolledProbe } from './probe.ts';
import { noteOn, useNodeRows, type NodeRow } from './use-node-rows.ts';

/** What can be asked for, and how the author is told to find it. */
const WANTS = {
  variable: { kind: 'variable', advice: 'Choose a variable.' },
  variables: { kind: 'variable', advice: 'Tick the variables, with a click or Space. Each becomes a tag of its type.' },
  method: { kind: 'method', advice: 'Choose a method.' },
  mtp: { kind: 'object', advice: 'Choose the object that has CommandExt and StateCur below it.' },
} as const;

export interface Picking {
  title: string;
  wants: keyof typeof WANTS;
  /** Only `variables` gives more than one. */
  onPick: (picked: [NodeRow, ...NodeRow[]]) => void;
}

interface NodeBrowserProps extends Picking {
  connection: UnitConnection;
  onClose: () => void;
}

function CurrentNode({ connection, node }: { connection: UnitConnection; node: NodeView }): ReactElement {
  const polled = usePolledProbe(node.kind === 'variable' ? { connection, read: [node.nodeId] } : null);
  const live = polled?.fresh && polled.answer.ok ? polled.answer.nodes[0] : undefined;
  const problem = polled?.answer.ok === false ? polled.answer.problem : live?.problem;
  return (
    <p className="node-current">
      <code>{node.nodeId}</code>
      {node.kind === 'variable' && (problem ?? <strong className="live-value">{showNodeValue(live)}</strong>)}
    </p>
  );
}

export function NodeBrowser({ title, wants, connection, onPick, onClose }: NodeBrowserProps): ReactElement {
  const { top, rows, toggle } = useNodeRows(connection);
  const [currentKey, setCurrentKey] = useState('');
  const [ticked, setTicked] = useState<NodeRow[]>([]);
  const current = rows.find(({ key }) => key === currentKey) ?? rows[0];
  const several = wants === 'variables';
  const fits = ({ node }: NodeRow): boolean =>
    node.kind === WANTS[wants].kind && (node.kind !== 'variable' || node.type !== undefined);
  const isTicked = (row: NodeRow): boolean => ticked.some(({ node }) => node.nodeId === row.node.nodeId);
  const [first, ...others] = several ? ticked : rows.filter((row) => row === current && fits(row));

  const press = (row: NodeRow): void => {
    if (row.node.kind === 'object') toggle(row);
    else if (isTicked(row)) setTicked(ticked.filter(({ node }) => node.nodeId !== row.node.nodeId));
    else if (several && fits(row)) setTicked([...ticked, row]);
  };
  const finish = (): void => {
    if (!first) return;
    onPick([first, ...others]);
    onClose();
  };

  return (
    <Dialog title={title} description={`${connection.endpoint} · ${WANTS[wants].advice}`} onClose={onClose}>
      <div className="node-browser">
        {top?.ok === false ? (
          <ProbeFailure failure={top} connection={connection} />
        ) : (
          noteOn(top) && <Notice>{noteOn(top)}</Notice>
        )}
        {current && (
          <>
            <NodeTree
              rows={rows}
              current={current}
              ticked={several ? (row) => (fits(row) ? isTicked(row) : undefined) : undefined}
              onMove={({ key }) => setCurrentKey(key)}
              onToggle={toggle}
              onPress={press}
              onEnter={(row) => (first && fits(row) ? finish() : press(row))}
            />
            <CurrentNode key={current.key} connection={connection} node={current.node} />
          </>
        )}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" disabled={!first} onClick={finish}>
          {several ? `Add ${ticked.length} ${ticked.length === 1 ? 'tag' : 'tags'}` : 'Use this node'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
