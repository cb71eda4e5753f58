/** What the unit's server says of its tags, from Test connection until the connection is changed. */
import { createContext, use, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import type { Unit } from '../../../engine/documents/model.ts';
import { tagNodeId } from '../../../engine/edit/declarations-nodes.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { NodeView, ProbeAnswer } from '../../../server/protocol/index.ts';
import { useUnit } from '../forms/use-units.ts';
import { usePolledProbe } from './probe.ts';

interface Watch {
  test: () => void;
  /** Null before a test, and undefined until its answer. */
  answer: ProbeAnswer | null | undefined;
  /** By the node id that was asked for. Empty while the answer is not fresh. */
  nodes: ReadonlyMap<string, NodeView>;
}

const WatchContext = createContext<Watch>({ test: () => {}, answer: null, nodes: new Map() });

export function useWatch(): Watch {
  return use(WatchContext);
}

function nodeIdsOf(unit: Unit): string[] {
  const ids = (unit.spec.controlModules ?? []).flatMap((module) =>
    Object.keys(module.tags).flatMap((name) => tagNodeId(unit, module, name) ?? []),
  );
  return [...new Set(ids)].slice(0, LIMITS.probeNodes);
}

/** Nothing is connected to merely because a document is opened, or an endpoint typed. */
export function Watching({ children }: { children: ReactNode }): ReactElement {
  const unit = useUnit();
  const { connection } = unit.spec;
  const settings = JSON.stringify(connection);
  const [tested, setTested] = useState({ settings: '', attempt: 0 });
  if (tested.settings !== '' && tested.settings !== settings) setTested({ ...tested, settings: '' });
  const read = useMemo(() => nodeIdsOf(unit), [unit]);
  const request = connection && tested.settings === settings ? { connection, read } : null;
  const polled = usePolledProbe(request, tested.attempt);
  const nodes = polled?.fresh && polled.answer.ok ? polled.answer.nodes : [];
  const watch: Watch = {
    test: () => setTested({ settings, attempt: tested.attempt + 1 }),
    answer: request && (polled?.fresh || polled?.answer.ok === false ? polled.answer : undefined),
    nodes: new Map(nodes.map((node, index) => [polled?.request.read?.[index] ?? node.nodeId, node])),
  };
  return <WatchContext value={watch}>{children}</WatchContext>;
}
