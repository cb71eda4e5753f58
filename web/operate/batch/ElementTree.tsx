import { ChevronDown, ChevronRight, Ellipsis } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { PhaseState } from '../../../engine/documents/model.ts';
import { Button } from '../../ui/Button.tsx';
import { STATE_LOOKS } from '../StateBadge.tsx';
import { isWithin, titleOf } from './element-status.ts';
import './element-tree.css';

interface ElementTreeProps {
  /** Of the recipe, whose path is empty. */
  title: string;
  state: PhaseState;
  elements: readonly ElementStatus[];
  selected: string;
  /** The phase that runs, or runs next. */
  current: string | null;
  onSelect: (path: string) => void;
}

/** Branches open by themselves toward the running phase and the chosen element, so a large batch stays a short list. */
export function ElementTree({ title, state, elements, ...view }: ElementTreeProps): ReactElement {
  return (
    <nav className="element-tree" aria-label="Elements">
      <Row
        title={title}
        state={state}
        notes={[]}
        selected={view.selected === ''}
        onSelect={() => view.onSelect('')}
        fold={null}
      />
      <Branch elements={elements} placeAbove={null} {...view} />
    </nav>
  );
}

/** Steps shown on either side of the one that matters, in a chart too long to list. */
const REACH = 25;

function Branch({
  elements,
  placeAbove,
  ...view
}: Omit<ElementTreeProps, 'title' | 'state'> & { placeAbove: string | null }): ReactElement {
  const { selected, current, onSelect } = view;
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [reach, setReach] = useState(REACH);
  const indexOf = (inner: string | null): number => elements.findIndex(({ path }) => isWithin(inner, path));
  const middle = [indexOf(selected), indexOf(current)].find((index) => index >= 0) ?? 0;
  const from = Math.max(0, middle - reach);
  const to = Math.min(elements.length, from + 2 * reach);
  const more = (count: number, which: string): ReactElement | false =>
    count > 0 && (
      <li>
        <Button variant="quiet" size="small" icon={Ellipsis} onClick={() => setReach(4 * reach)}>
          {count} {which}
        </Button>
      </li>
    );

  return (
    <ol>
      {more(from, 'earlier')}
      {elements.slice(from, to).map((element) => {
        const { path, state, children } = element;
        const place = element.unit ?? (element.unitClass && `any ${element.unitClass}`);
        const open = toggled.get(path) ?? (isWithin(current, path) || isWithin(selected, path));
        const toggle = (): void => setToggled(new Map(toggled).set(path, !open));
        return (
          <li key={path}>
            <Row
              title={titleOf(element)}
              state={state}
              notes={[state === 'Idle' && path === current && 'Next', place !== placeAbove && place]}
              selected={path === selected}
              onSelect={() => onSelect(path)}
              fold={children.length > 0 ? { open, toggle } : null}
            />
            {open && children.length > 0 && <Branch elements={children} placeAbove={place} {...view} />}
          </li>
        );
      })}
      {more(elements.length - to, 'later')}
    </ol>
  );
}

interface RowProps {
  title: string;
  state: PhaseState;
  notes: (string | false | null)[];
  selected: boolean;
  onSelect: () => void;
  fold: { open: boolean; toggle: () => void } | null;
}

/** Their marks say enough. Any other state is also written out, but only once along an open branch. */
const ORDINARY = new Set<PhaseState>(['Idle', 'Running', 'Complete']);

function Row({ title, state, notes, selected, onSelect, fold }: RowProps): ReactElement {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  const { tone, icon: Mark } = STATE_LOOKS[state];
  const written = !ORDINARY.has(state) && !fold?.open;
  const note = [written && state, ...notes].filter(Boolean).join(' · ');
  return (
    <div ref={row} className="element-row" data-selected={selected} data-tone={tone} data-state={state}>
      <button type="button" className="element-choice" aria-current={selected} onClick={onSelect}>
        <Mark aria-hidden />
        <span>
          <span className="element-title">{title}</span> {note && <span className="element-note">{note}</span>}
          {!written && <span className="visually-hidden"> {state}</span>}
        </span>
      </button>
      {fold && (
        <button
          type="button"
          className="element-fold"
          aria-label={`Steps of ${title}`}
          aria-expanded={fold.open}
          onClick={fold.toggle}
        >
          {fold.open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        </button>
      )}
    </div>
  );
}
