import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { ElementStatus } from '../../../engine/batch/status-types.ts';
import type { PhaseState } from '../../../engine/documents/model.ts';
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
export function ElementTree({ title, state, elements, selected, current, onSelect }: ElementTreeProps): ReactElement {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());

  const branch = (children: readonly ElementStatus[], unitAbove: string | null): ReactElement => (
    <ol>
      {children.map((element) => {
        const { path, children: inner } = element;
        const place = element.unit ?? (element.unitClass && `any ${element.unitClass}`);
        const open = toggled.get(path) ?? (isWithin(current, path) || isWithin(selected, path));
        return (
          <li key={path}>
            <Row
              title={titleOf(element)}
              state={element.state}
              notes={[element.state === 'Idle' && path === current && 'Next', place !== unitAbove && place]}
              selected={path === selected}
              onSelect={() => onSelect(path)}
              fold={inner.length > 0 ? { open, toggle: () => setToggled(new Map(toggled).set(path, !open)) } : null}
            />
            {open && inner.length > 0 && branch(inner, place)}
          </li>
        );
      })}
    </ol>
  );

  return (
    <nav className="element-tree" aria-label="Elements">
      <Row
        title={title}
        state={state}
        notes={[]}
        selected={selected === ''}
        onSelect={() => onSelect('')}
        fold={null}
      />
      {branch(elements, null)}
    </nav>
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
