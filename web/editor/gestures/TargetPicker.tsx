// oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- a combobox: the field keeps the focus, and its keys work the list
import { useEffect, useId, useMemo, useState, type KeyboardEvent, type ReactElement } from 'react';
import { linkTargets, type LinkKind } from '../../../engine/edit/structure/index.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../ui/Dialog.tsx';
import { Field, Input } from '../../ui/Field.tsx';
import type { Situation } from './command.ts';

const TITLES: Record<LinkKind, string> = {
  transition: 'Connect to',
  interlock: 'Add interlock to',
  retarget: 'Redirect to',
};

interface TargetPickerProps {
  kind: LinkKind;
  situation: Situation;
  onPick: (step: string) => void;
  onClose: () => void;
}

export function TargetPicker({ kind, situation, onPick, onClose }: TargetPickerProps): ReactElement {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const steps = useMemo(() => {
    const names = new Set(linkTargets(situation.document, situation.at, kind));
    return situation.level.chart.steps.filter(({ name }) => names.delete(name));
  }, [situation, kind]);
  const wanted = query.trim().toLowerCase();
  const found = steps
    .filter(({ name, description = '' }) => `${name} ${description}`.toLowerCase().includes(wanted))
    .sort((a, b) => Number(b.name.toLowerCase() === wanted) - Number(a.name.toLowerCase() === wanted));
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active, query]);

  const pick = (name: string): void => {
    onClose();
    onPick(name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = found[active];
    if (!step) return;
    if (event.key === 'Enter') pick(step.name);
    else if (event.key === 'ArrowDown') setActive((active + 1) % found.length);
    else if (event.key === 'ArrowUp') setActive((active || found.length) - 1);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={TITLES[kind]} description="These are the steps that it may lead to." onClose={onClose}>
      <Field label="Find a step" hint={found.length === 0 && 'No such step can be linked from here.'}>
        <Input
          role="combobox"
          aria-expanded={found.length > 0}
          aria-controls={id}
          aria-activedescendant={found.length > 0 ? `${id}-${active}` : undefined}
          autoComplete="off"
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
      </Field>
      <div id={id} className="gestures-targets" role="listbox" aria-label="Steps" hidden={found.length === 0}>
        {found.map(({ name, description }, index) => (
          <div
            key={name}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => pick(name)}
          >
            <code>{name}</code> <span className="muted">{description}</span>
          </div>
        ))}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}
