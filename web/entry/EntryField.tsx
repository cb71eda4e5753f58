import type { ReactElement } from 'react';
import { Button } from '../ui/Button.tsx';
import { Field, Input, Select } from '../ui/Field.tsx';
import { showQuantity } from '../ui/show.ts';
import { readEntry, type Wanted } from './read-entry.ts';
import './entry.css';

interface EntryFieldProps {
  label: string;
  hint?: string;
  wanted: Wanted;
  text: string;
  onChange: (text: string) => void;
  /** The form was submitted, so whatever is wrong is said now. */
  submitted: boolean;
}

/** A box for one value. It shows how it has read what was typed, and asks where that could mean two things. */
export function EntryField({ label, hint, wanted, text, onChange, submitted }: EntryFieldProps): ReactElement {
  const entry = readEntry(text, wanted);
  let error: string | null = null;
  if (entry.kind === 'invalid' && submitted) error = entry.message;
  if (entry.kind === 'empty' && submitted) error = 'Enter a value.';
  if (entry.kind === 'ambiguous') error = `“${text.trim()}” can be read in two ways. Which do you mean?`;
  const rewritten =
    entry.kind === 'value' &&
    typeof entry.value === 'number' &&
    showQuantity(entry.value, { type: wanted.type }) !== text.trim();
  const notes = [rewritten && `Read as ${showQuantity(entry.value, wanted)}`, hint].filter(Boolean).join(' · ');

  return (
    <div className="entry">
      <Field label={label} hint={notes} error={error}>
        {wanted.type === 'BOOL' ? (
          <Select value={text} onChange={(event) => onChange(event.target.value)}>
            {text === '' && <option value="">Choose…</option>}
            <option>TRUE</option>
            <option>FALSE</option>
          </Select>
        ) : (
          <Input
            unit={wanted.type === 'TIME' ? undefined : wanted.unit}
            inputMode={keypadFor(wanted)}
            autoComplete="off"
            value={text}
            onChange={(event) => onChange(event.target.value)}
          />
        )}
      </Field>
      {entry.kind === 'ambiguous' && (
        <div className="row">
          {entry.meanings.map((meaning) => (
            <Button key={meaning} onClick={() => onChange(String(meaning))}>
              {showQuantity(meaning, wanted)}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

/** A tablet's decimal keypad has no minus sign and no letters. */
function keypadFor({ type, min = -1 }: Wanted): 'decimal' | 'text' {
  return type === 'STRING' || type === 'TIME' || min < 0 ? 'text' : 'decimal';
}
