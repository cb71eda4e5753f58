/** Fields for names, numbers and durations, read as the operator's pages read them. */
import type { ReactElement } from 'react';
import { durationMs, secondsToMs } from '../../../engine/documents/duration.ts';
import { SCALAR_TYPES, type Document, type FieldPath, type ScalarType } from '../../../engine/documents/model.ts';
import { isScalar, retype, setField, writtenDuration } from '../../../engine/edit/declarations.ts';
import type { Edit } from '../../../engine/edit/edit.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { refuse, type Verdict } from '../../../engine/verdict.ts';
import { readEntry, type Wanted } from '../../entry/read-entry.ts';
import { CheckedField, type CheckedFieldProps } from './CheckedField.tsx';
import { ChoiceField, TextField } from './fields.tsx';
import type { BoundProps } from './use-binding.tsx';

type ValueProps = BoundProps & { placeholder?: string };

export function showPlain(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return isScalar(value) ? String(value) : '';
}

function showDuration(value: unknown): string {
  const ms = typeof value === 'number' ? durationMs(value) : undefined;
  return showPlain(ms === undefined ? value : writtenDuration(ms));
}

export function written(document: Document, path: FieldPath, value: unknown): Verdict<Edit> {
  return { ok: true, value: { document: setField(document, path, value) } };
}

/** A duration comes out in seconds, and nothing typed as undefined. */
export function readNumber(text: string, wanted: Wanted): Verdict<number | undefined> {
  const entry = readEntry(text, wanted);
  if (entry.kind === 'invalid') return refuse('invalid-value', entry.message);
  if (entry.kind === 'ambiguous')
    return refuse('invalid-value', `“${text}” can be read in two ways. Write ${entry.meanings.join(' or ')}.`);
  return { ok: true, value: entry.kind === 'empty' ? undefined : Number(entry.value) };
}

interface NumberFieldProps extends ValueProps {
  wanted: Wanted;
  /** What the document is given for the number. */
  toValue?: (amount: number) => unknown;
}

function NumberField({ wanted, toValue = (amount) => amount, ...props }: NumberFieldProps): ReactElement {
  const edit = (text: string, document: Document): Verdict<Edit> => {
    const read = readNumber(text, wanted);
    return read.ok ? written(document, props.path, read.value === undefined ? undefined : toValue(read.value)) : read;
  };
  return <CheckedField {...props} show={wanted.type === 'TIME' ? showDuration : showPlain} edit={edit} />;
}

export function PriorityField({ owner, hint }: { owner: FieldPath; hint?: string }): ReactElement {
  const props = { path: [...owner, 'priority'], label: 'Priority', placeholder: '0', hint };
  return <NumberField {...props} wanted={{ type: 'DINT' }} toValue={(amount) => amount || undefined} />;
}

interface DurationFieldProps extends ValueProps {
  positive?: boolean;
  /** In seconds, where the document has narrower ones. */
  bounds?: { min: number; max: number };
}

/** Held in seconds. Zero means none, as an empty box does, unless it must be `positive`. */
export function DurationField({ positive, bounds, ...props }: DurationFieldProps): ReactElement {
  const wanted: Wanted = { type: 'TIME', min: positive ? 0.001 : 0, max: LIMITS.durationSeconds, ...bounds };
  return <NumberField {...props} wanted={wanted} toValue={(seconds) => seconds || undefined} />;
}

/** A default, bound or initial value of a declared type. */
export function ValueField({ type, unit, ...props }: ValueProps & { type: ScalarType; unit?: string }): ReactElement {
  if (type === 'STRING') return <TextField {...props} />;
  if (type === 'BOOL') {
    const options = [
      [undefined, '—'],
      [true, 'TRUE'],
      [false, 'FALSE'],
    ] as const;
    return <ChoiceField<boolean | undefined> {...props} options={options} />;
  }
  const toValue = type === 'TIME' ? (seconds: number) => writtenDuration(secondsToMs(seconds)) : undefined;
  return <NumberField {...props} wanted={{ type, unit }} toValue={toValue} />;
}

const TYPE_OPTIONS = SCALAR_TYPES.map((type) => [type, type] as const);

export function TypeField({ owner }: { owner: FieldPath }): ReactElement {
  const edit = (type: ScalarType, document: Document): Document => retype(document, owner, type);
  return <ChoiceField path={[...owner, 'type']} label="Type" options={TYPE_OPTIONS} edit={edit} />;
}

type WordFieldProps = Omit<CheckedFieldProps, 'show' | 'edit'> & { required?: boolean };

/** A short text that nothing refers to, without the spaces around it. */
export function WordField({ required, ...props }: WordFieldProps): ReactElement {
  const edit = (text: string, document: Document): Verdict<Edit> =>
    text === '' && required
      ? refuse('invalid-value', 'This cannot be empty')
      : written(document, props.path, text || undefined);
  return <CheckedField {...props} show={showPlain} edit={edit} />;
}
