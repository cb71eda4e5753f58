import { useState, type ReactElement } from 'react';
import type { ParameterSpec, Scalar } from '../../../engine/documents/model.ts';
import { EntryField } from '../../entry/EntryField.tsx';
import { readEntry } from '../../entry/read-entry.ts';
import { defaultText, hintFor, wantedFor } from './parameter-entry.ts';

export interface ParameterEntry {
  fields: ReactElement[];
  /** Null while one is missing or wrong, which its field then says. */
  submit: () => Record<string, Scalar> | null;
}

export function useParameters(parameters: ParameterSpec[]): ParameterEntry {
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [submitted, setSubmitted] = useState(false);
  const textOf = (parameter: ParameterSpec): string => typed.get(parameter.name) ?? defaultText(parameter);
  // An untouched default is left to the server, which has it exactly.
  const isGiven = (parameter: ParameterSpec): boolean => typed.has(parameter.name) || parameter.default === undefined;

  const submit: ParameterEntry['submit'] = () => {
    setSubmitted(true);
    const values = new Map<string, Scalar>();
    for (const parameter of parameters.filter(isGiven)) {
      const entry = readEntry(textOf(parameter), wantedFor(parameter));
      if (entry.kind !== 'value') return null;
      values.set(parameter.name, entry.value);
    }
    return Object.fromEntries(values);
  };
  const fields = parameters.map((parameter) => (
    <EntryField
      key={parameter.name}
      label={parameter.name}
      hint={hintFor(parameter)}
      wanted={wantedFor(parameter)}
      text={textOf(parameter)}
      submitted={submitted && isGiven(parameter)}
      onChange={(text) => setTyped(new Map(typed).set(parameter.name, text))}
    />
  ));
  return { fields, submit };
}
