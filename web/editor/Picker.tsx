// oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- a combobox: the field keeps the focus, and its keys work the list
import { useEffect, useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Field, Input } from '../ui/Field.tsx';
import '../ui/menu.css';

export interface Candidate {
  name: string;
  description?: string;
  /** Tells apart those of one name. */
  tag?: string;
}

interface PickerProps<Item> {
  title: string;
  description: string;
  noun: 'step' | 'template';
  /** Said while nothing is found. */
  whenNone: string;
  items: readonly Item[];
  onPick: (item: Item) => void;
  onClose: () => void;
}

/** A dialog that finds one of a list as its name is typed. */
export function Picker<Item extends Candidate>(props: PickerProps<Item>): ReactElement {
  const { title, noun, whenNone, items, onPick, onClose } = props;
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const wanted = query.trim().toLowerCase();
  const found = items
    .filter(({ name, description = '', tag = '' }) => `${name} ${description} ${tag}`.toLowerCase().includes(wanted))
    .sort((a, b) => Number(b.name.toLowerCase() === wanted) - Number(a.name.toLowerCase() === wanted));
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active, query]);

  const pick = (item: Item): void => {
    onClose();
    onPick(item);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const item = found[active];
    if (!item) return;
    if (event.key === 'Enter') pick(item);
    else if (event.key === 'ArrowDown') setActive((active + 1) % found.length);
    else if (event.key === 'ArrowUp') setActive((active || found.length) - 1);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title} description={props.description} onClose={onClose}>
      <Field label={`Find a ${noun}`} hint={found.length === 0 && whenNone}>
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
      <div
        id={id}
        className="menu-list gestures-targets"
        role="listbox"
        aria-label={noun === 'step' ? 'Steps' : 'Templates'}
        hidden={found.length === 0}
      >
        {found.map((item, index) => (
          <div
            key={`${item.tag}/${item.name}`}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => pick(item)}
          >
            <code>{item.name}</code> <span className="muted">{item.description}</span>
            {item.tag && <small> {item.tag}</small>}
          </div>
        ))}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}
