import { ChevronDown, ChevronRight, Folder, Gauge, Play, Square, SquareCheck } from 'lucide-react';
import { useEffect, useId, useRef, type CSSProperties, type KeyboardEvent, type ReactElement } from 'react';
import type { NodeView } from '../../../server/protocol/index.ts';
import type { NodeRow } from './use-node-rows.ts';

const ICONS = { object: Folder, variable: Gauge, method: Play };

interface NodeTreeProps {
  rows: NodeRow[];
  current: NodeRow | undefined;
  /** Where several can be chosen: whether this one is, or undefined if it cannot be. */
  ticked?: (row: NodeRow) => boolean | undefined;
  onMove: (row: NodeRow) => void;
  onToggle: (row: NodeRow) => void;
  /** A click, or Space. */
  onPress: (row: NodeRow) => void;
  onEnter: (row: NodeRow) => void;
}

function detailsOf({ kind, dataType = '', type, writable }: NodeView): string {
  if (kind !== 'variable') return kind === 'method' ? 'method' : '';
  return type ? `${type} · ${writable ? 'writable' : 'read-only'}` : `${dataType} · no tag type fits`;
}

/** The focus stays on the tree, and the keys move among its rows as in a file manager. */
export function NodeTree({ rows, current, ticked, onMove, onToggle, onPress, onEnter }: NodeTreeProps): ReactElement {
  const id = useId();
  const tree = useRef<HTMLDivElement>(null);
  const currentId = current && id + current.key;
  useEffect(() => tree.current?.focus(), []);
  useEffect(() => {
    if (currentId) document.getElementById(currentId)?.scrollIntoView({ block: 'nearest' });
  }, [currentId]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!current || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = rows.indexOf(current);
    const next = rows[at + 1];
    const move = (row: NodeRow | undefined): void => row && onMove(row);
    const beginsWithKey = ({ node }: NodeRow): boolean => node.name.toLowerCase().startsWith(event.key.toLowerCase());
    if (event.key === 'ArrowDown') move(next);
    else if (event.key === 'ArrowUp') move(rows[at - 1]);
    else if (event.key === 'Home') move(rows[0]);
    else if (event.key === 'End') move(rows.at(-1));
    else if (event.key === 'ArrowRight' && current.open) move(next?.parent === current ? next : undefined);
    else if (event.key === 'ArrowRight' && current.node.kind !== 'method') onToggle(current);
    else if (event.key === 'ArrowLeft' && current.open) onToggle(current);
    else if (event.key === 'ArrowLeft') move(current.parent);
    else if (event.key === ' ') onPress(current);
    else if (event.key === 'Enter') onEnter(current);
    else if (event.key.length === 1) move([...rows.slice(at + 1), ...rows].find(beginsWithKey));
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={tree}
      className="node-tree"
      role="tree"
      aria-label="Nodes"
      aria-activedescendant={currentId}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row) => {
        const { key, node, level, open, note } = row;
        const tick = ticked?.(row);
        const Icon = tick === undefined ? ICONS[node.kind] : tick ? SquareCheck : Square;
        const Fold = open ? ChevronDown : ChevronRight;
        return (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the tree takes the keys
          <div
            key={key}
            id={id + key}
            role="treeitem"
            aria-level={level}
            aria-expanded={node.kind === 'method' ? undefined : open}
            aria-selected={ticked ? undefined : row === current}
            aria-checked={tick}
            data-current={row === current}
            data-kind={node.kind}
            style={{ '--level': level } as CSSProperties}
            onClick={({ target }) => {
              onMove(row);
              if (target instanceof Element && target.closest('.node-fold')) onToggle(row);
              else onPress(row);
            }}
          >
            <span className={node.kind === 'method' ? undefined : 'node-fold'}>
              {node.kind !== 'method' && <Fold aria-hidden />}
            </span>
            <Icon aria-hidden />
            <span>{node.name}</span> <span className="muted small">{detailsOf(node)}</span>
            {note && <span className="muted small node-note">{note}</span>}
          </div>
        );
      })}
    </div>
  );
}
