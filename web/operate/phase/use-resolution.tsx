import { useState, type ReactElement } from 'react';
import type { Scalar, ScalarType } from '../../../engine/documents/model.ts';
import type { PhaseStatus } from '../../../engine/phase/status-types.ts';
import { Choice, Field, Select } from '../../ui/Field.tsx';
import { EntryField } from '../../entry/EntryField.tsx';
import { readEntry } from '../../entry/read-entry.ts';

/** A service declares no type for its result, so the operator says whether `42` is a number or a text. */
const RESULT_TYPES: { type: ScalarType; label: string }[] = [
  { type: 'REAL', label: 'A number' },
  { type: 'BOOL', label: 'TRUE or FALSE' },
  { type: 'STRING', label: 'A text' },
];

interface Resolution {
  fields: ReactElement;
  /** What the Restart is to carry. Null while a field is wrong, which then says so. */
  take: () => { resolve?: 'Retry' | 'Skip'; value?: Scalar } | null;
}

/** Asks what is to be done about service calls whose outcome is unknown. */
export function useResolution(unknownCalls: PhaseStatus['restartNeeds']['unknownCalls']): Resolution {
  const [resolve, setResolve] = useState<'Retry' | 'Skip'>();
  const [result, setResult] = useState<{ type: ScalarType; text: string }>({ type: 'REAL', text: '' });
  const [submitted, setSubmitted] = useState(false);
  const needsResult = resolve === 'Skip' && unknownCalls.some(({ resultUsed }) => resultUsed);

  const take: Resolution['take'] = () => {
    setSubmitted(true);
    if (!needsResult) return { resolve };
    const entry = readEntry(result.text, result);
    return entry.kind === 'value' ? { resolve, value: entry.value } : null;
  };
  const fields = (
    <>
      {unknownCalls.length > 0 && (
        <fieldset className="field">
          <legend>The outcome of {unknownCalls.map(({ call }) => call).join(' and ')} is unknown</legend>
          <Choice type="radio" name="resolve" required onChange={() => setResolve('Retry')}>
            <strong>Retry</strong>: it did not happen, so call it again
          </Choice>
          <Choice type="radio" name="resolve" onChange={() => setResolve('Skip')}>
            <strong>Skip</strong>: it did happen, so go on without calling
          </Choice>
        </fieldset>
      )}
      {needsResult && (
        <div className="field-pair">
          <Field label="What it returned">
            <Select
              onChange={(event) =>
                setResult({ type: RESULT_TYPES[event.target.selectedIndex]?.type ?? 'REAL', text: '' })
              }
            >
              {RESULT_TYPES.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </Select>
          </Field>
          <EntryField
            label="Result"
            wanted={result}
            text={result.text}
            submitted={submitted}
            onChange={(text) => setResult({ ...result, text })}
          />
        </div>
      )}
    </>
  );
  return { fields, take };
}
