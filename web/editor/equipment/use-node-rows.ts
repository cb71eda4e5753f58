/** A server's address space as the rows of a tree, fetched as its branches are opened. */
import { useEffect, useState } from 'react';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import type { NodeView, ProbeAnswer } from '../../../server/protocol/index.ts';
import { sentence } from '../forms/CheckedField.tsx';
import { probe } from './probe.ts';

export interface NodeRow {
  /** Its place in the tree, as one node may stand in several. */
  key: string;
  node: NodeView;
  parent: NodeRow | undefined;
  level: number;
  open: boolean;
  /** Why the rows below it are not all of its children. */
  note: string | undefined;
}

interface NodeRows {
  /** Undefined until the server has answered. */
  top: ProbeAnswer | undefined;
  rows: NodeRow[];
  toggle: (row: NodeRow) => void;
}

export function noteOn(listing: ProbeAnswer | undefined): string | undefined {
  if (!listing) return 'Asking the server…';
  if (!listing.ok) return sentence(listing.problem);
  if (listing.more) return `Only the first ${listing.children.length} are listed. Type the node id of any other.`;
  return listing.children.length === 0 ? 'Nothing is below it.' : undefined;
}

/** What the standard puts on every server, such as its diagnostics, is seldom what is looked for. */
function equipmentFirst(nodes: NodeView[]): NodeView[] {
  const isStandard = ({ nodeId }: NodeView): number => Number(!nodeId.startsWith('nsu='));
  return nodes.toSorted((one, other) => isStandard(one) - isStandard(other));
}

export function useNodeRows(connection: UnitConnection): NodeRows {
  const [listings, setListings] = useState<ReadonlyMap<string, ProbeAnswer>>(new Map());
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [list] = useState(() => async (nodeId: string): Promise<void> => {
    const listing = await probe({ connection, browse: nodeId });
    setListings((known) => new Map(known).set(nodeId, listing));
  });
  useEffect(() => void list(''), [list]);

  const rowsBelow = (parent?: NodeRow): NodeRow[] => {
    const listing = listings.get(parent?.node.nodeId ?? '');
    return equipmentFirst(listing?.ok ? listing.children : []).flatMap((node, index) => {
      const key = `${parent?.key ?? ''}-${index}`;
      const open = opened.has(key);
      const note = open ? noteOn(listings.get(node.nodeId)) : undefined;
      const row = { key, node, parent, level: (parent?.level ?? 0) + 1, open, note };
      return open ? [row, ...rowsBelow(row)] : [row];
    });
  };
  const toggle = ({ key, node, open }: NodeRow): void => {
    setOpened(new Set(open ? [...opened].filter((each) => each !== key) : [...opened, key]));
    if (!open && !listings.get(node.nodeId)?.ok) void list(node.nodeId);
  };
  return { top: listings.get(''), rows: rowsBelow(), toggle };
}
